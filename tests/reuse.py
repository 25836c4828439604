"""Work that a real bot does once, and that hundreds of bots in one process would each repeat."""

import httpx
from sqlalchemy import create_engine, event

from bot.jobs import load_knowledge


def share_knowledge(patch):
    """Bots that have no rule folders of their own share the loaded rules."""
    loaded = {}

    def load(config):
        if config.rules.folders:
            return load_knowledge(config)
        key = repr((config.rules, config.redact, config.model and config.model.max_characters))
        if key not in loaded:
            loaded[key] = load_knowledge(config)
        return loaded[key]

    patch.setattr("bot.jobs.load_knowledge", load)


def share_compiled_sql(patch):
    """SQLAlchemy caches compiled statements by dialect object, so the engines share one."""
    first, compiled = create_engine("sqlite://"), {}
    first.connect().close()

    def create(url, **options):
        engine = create_engine(url, execution_options={"compiled_cache": compiled}, **options)
        engine.dialect = first.dialect
        # No test cuts the power, so none has to wait for the disk.
        event.listen(engine, "connect", lambda file, _: file.execute("PRAGMA synchronous=OFF"))
        return engine

    patch.setattr("bot.db.sqlite.create_engine", create)


def share_certificates(patch):
    """Each httpx client would read all the trusted certificates, even for plain HTTP."""
    trusted = httpx.create_ssl_context()

    def create(verify=True, cert=None, **options):
        if verify is True and cert is None:
            return trusted
        return httpx.create_ssl_context(verify, cert, **options)

    patch.setattr("httpx._transports.default.create_ssl_context", create)
