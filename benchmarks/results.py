"""Prints a figure beside its target, and says whether it held."""


def at_most(name: str, value: float, most: float, detail: str = "") -> bool:
    return _line(name, value, f"at most {most:g}", value <= most, detail)


def at_least(name: str, value: float, least: float, detail: str = "") -> bool:
    return _line(name, value, f"at least {least:g}", value >= least, detail)


def beside(name: str, value: float, detail: str = "") -> None:
    _line(name, value, "", True, detail)


def _line(name: str, value: float, target: str, held: bool, detail: str = "") -> bool:
    print(f"{name:42}{value:8.2f}  {target:14}{'' if held else 'MISSED '}{detail}", flush=True)
    return held
