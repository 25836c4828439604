apiVersion: v2
name: jobdoctor
description: A Slack bot that explains failed and stuck training jobs
type: application
version: 0.2.0
appVersion: 0.2.0
