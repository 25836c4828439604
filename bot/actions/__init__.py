"""Every retry, cancel, cleanup and restart goes through these steps.

`requests` plans the action and posts a preview. `decisions` authorises the click. `perform` checks
again, claims the item, calls the platform and verifies the result; only it makes the calls in
`kinds` that change a platform. Before the claim, `saving` copies the logs that the action would
destroy, and `holds` asks again if it cannot. `transitions` audits each step as it is stored.
"""
