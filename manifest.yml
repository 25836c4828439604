# Creates the Slack app: https://api.slack.com/apps, "Create New App", "From a manifest".
# For signed HTTP instead of Socket Mode, see docs/setup.md.
display_information:
  name: Job Doctor
  description: Explains failed and stuck training jobs, and retries them with approval
  background_color: "#1f3a5f"
features:
  bot_user:
    display_name: jobdoctor
    always_online: true
  app_home:
    home_tab_enabled: true
    messages_tab_enabled: true
    messages_tab_read_only_enabled: false
  slash_commands:
    - command: /jobdoctor
      description: Explain a failed or stuck job
      usage_hint: status [id] | logs [id] | jobs | queue | cluster | limits | check | help
      should_escape: false
  shortcuts:
    - name: Diagnose this
      type: message
      callback_id: diagnose
      description: Explain the log in this message or its file
oauth_config:
  scopes:
    bot:
      - commands # the slash command and the shortcut
      - app_mentions:read # commands inside threads
      - im:history # what people write to it directly
      - chat:write # answers and alerts, in channels that it was invited to
      - channels:read # whether a channel is shared with another organisation
      - groups:read # the same for private channels
      - channels:history # finding its own post after a lost reply, so as not to post twice
      - groups:history # the same for private channels
      - files:read # logs and configs that people share with it
      - files:write # long logs, as files
      - usergroups:read # an on-call that is a user group
      - users:read # telling members from guests and outsiders
      - users:read.email # matching accounts by e-mail; used with `email_domain` and PagerDuty
settings:
  socket_mode_enabled: true
  interactivity:
    is_enabled: true
  event_subscriptions:
    bot_events:
      - app_home_opened
      - app_mention
      - message.im
