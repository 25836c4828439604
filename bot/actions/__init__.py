"""The one road for actions.

`requests` plans and previews, `decisions` authorises the click, and `perform` checks again,
claims, does and verifies. `kinds` holds the only calls that change a platform, and only `perform`
makes them. Before the claim, `saving` copies the logs that the action would destroy, and `holds`
asks again if it cannot. `ledger` audits each step in the transaction that takes it.
"""
