"""Works out what a pod requests, and whether the cluster's nodes could ever provide it."""

# mypy: allow-untyped-calls
from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal

from bot.model import Node
from bot.platforms.kubernetes.objects import (
    Json,
    condition,
    items,
    labels_of,
    mapping,
    name_of,
    reason_text,
    text,
)
from knowledge.model import Fact

Amounts = dict[str, Decimal]

NOTHING = Decimal(0)
REQUIRED_AFFINITY = ("affinity", "nodeAffinity", "requiredDuringSchedulingIgnoredDuringExecution")


def amounts(quantities: Mapping[str, object]) -> Amounts:
    from kubernetes.utils.quantity import parse_quantity

    parsed = {}
    for resource, quantity in quantities.items():
        try:
            amount = parse_quantity(quantity)
        except (ValueError, TypeError, ArithmeticError):
            continue
        if amount.is_finite():
            parsed[resource] = amount
    return parsed


def requests(spec: Json) -> Amounts:
    """Counts as the scheduler does: init containers run one by one, and sidecars with the rest."""
    inits = items(spec, "initContainers")
    sidecars = [each for each in inits if each.get("restartPolicy") == "Always"]
    needed = _total(map(_asked, items(spec, "containers") + sidecars))
    for init in inits:
        needed |= {key: max(n, needed.get(key, NOTHING)) for key, n in _asked(init).items()}
    return _total([needed | _asked(spec), amounts(mapping(spec, "overhead"))])


def gpus(counted: Amounts) -> int:
    return int(sum(amount for resource, amount in counted.items() if _is_gpu(resource)))


def gpus_of(spec: Json) -> int:
    return gpus(requests(spec))


def fit(specs: Sequence[Json], nodes: Sequence[Json], *, together: bool) -> list[Fact]:
    """Returns no facts if a pod may use no node at all, since size is then not the problem."""
    usable: dict[str, Amounts] = {}
    largest, needs = "", []
    sizes = [(node, amounts(mapping(node, "status", "allocatable"))) for node in nodes]
    for spec, count in _distinct(specs):
        need = requests(spec)
        room = {name_of(node): size for node, size in sizes if may_use(spec, node)}
        if not room:
            return []
        fitting = {name: size for name, size in room.items() if not _lacking(need, size)}
        if not fitting:
            best = max(
                room.values(), key=lambda size: (-len(_lacking(need, size)), _rank(need, size))
            )
            return _verdict("no", _in_words(best, _lacking(need, best)))
        best = max(fitting.values(), key=lambda size: _rank(need, size))
        largest = largest or _in_words(best, list(need))
        usable |= fitting
        needs += [need] * count
    whole = _total(usable.values())
    if together and (short := _lacking(_total(needs), whole)):
        asked, offered = _in_words(_total(needs), short), _in_words(whole, short)
        line = f"The pods ask for {asked} in all, and the nodes open to them have {offered}."
        return [Fact("fits_the_cluster", "no", "nodes", line)]
    return _verdict("yes", largest) if needs else []


def exceeds_whole_quota(message: str) -> bool:
    match = re.search(r"exceeded quota: .*requested: (\S+), used: \S+, limited: (\S+)", message)
    if not match:
        return False
    asked, limit = (amounts(dict(re.findall(r"([^=,]+)=([^,]+)", part))) for part in match.groups())
    return any(amount > limit[key] for key, amount in asked.items() if key in limit)


def gpus_by_node(pods: Iterable[Json]) -> Counter[str]:
    taken: Counter[str] = Counter()
    for spec in (mapping(pod, "spec") for pod in pods):
        taken[text(spec, "nodeName")] += gpus_of(spec)
    return taken


def node_of(node: Json, taken: Counter[str] | None = None) -> Node:
    usable = gpus(amounts(mapping(node, "status", "allocatable")))
    fitted = gpus(amounts(mapping(node, "status", "capacity")))
    free = None if taken is None else max(usable - taken[name_of(node)], 0)
    return Node(name_of(node), max(usable, fitted), free, _problem(node))


def _problem(node: Json) -> str | None:
    if not condition(node, "Ready"):
        report = condition(node, "Ready", status="False") or condition(
            node, "Ready", status="Unknown"
        )
        return ": ".join(filter(None, ["not ready", text(report, "message")]))
    if pressure := condition(
        node, "DiskPressure", "MemoryPressure", "PIDPressure", "NetworkUnavailable"
    ):
        return reason_text(pressure) or text(pressure, "type")
    return "cordoned" if mapping(node, "spec").get("unschedulable") else None


def _asked(container: Json) -> Amounts:
    resources = mapping(container, "resources")
    return amounts(mapping(resources, "limits") | mapping(resources, "requests"))


def _total(parts: Iterable[Amounts]) -> Amounts:
    total: Amounts = defaultdict(Decimal)
    for part in parts:
        for resource, amount in part.items():
            total[resource] += amount
    return dict(total)


def _distinct(specs: Sequence[Json]) -> list[tuple[Json, int]]:
    alike = defaultdict(list)
    for spec in specs:
        placement = [spec.get(key) for key in ("nodeSelector", "affinity", "tolerations")]
        alike[repr((requests(spec), placement))].append(spec)
    return [(same[0], len(same)) for same in alike.values()]


def _is_gpu(resource: str) -> bool:
    return resource.endswith("/gpu")


def _lacking(need: Amounts, size: Amounts) -> list[str]:
    return [resource for resource, amount in need.items() if amount > size.get(resource, NOTHING)]


def _rank(need: Amounts, size: Amounts) -> tuple[Decimal, ...]:
    order = sorted(need, key=lambda resource: not _is_gpu(resource))
    return tuple(size.get(resource, NOTHING) for resource in order)


def _verdict(answer: str, largest: str) -> list[Fact]:
    facts = [Fact("fits_a_node", answer, "nodes"), Fact("largest_node", largest, "nodes")]
    return [fact for fact in facts if fact.value]


def _in_words(size: Amounts, resources: Sequence[str]) -> str:
    def one(resource: str) -> str:
        amount = float(size.get(resource, NOTHING))
        if resource in ("memory", "ephemeral-storage") or resource.startswith("hugepages-"):
            return f"{round(amount / 2**30, 1):g} GiB of {resource}"
        if resource == "cpu" or _is_gpu(resource):
            return f"{amount:g} {'CPU' if resource == 'cpu' else 'GPU'}{'s' * (amount != 1)}"
        return f"{amount:g} {resource}"

    return " and ".join(map(one, resources))


def may_use(spec: Json, node: Json) -> bool:
    labels = labels_of(node)
    terms = items(spec, *REQUIRED_AFFINITY, "nodeSelectorTerms")
    return (
        all(labels.get(key) == value for key, value in mapping(spec, "nodeSelector").items())
        and (not terms or any(_meets(term, node) for term in terms))
        and all(_tolerates(taint, spec) for taint in items(node, "spec", "taints"))
    )


def _meets(term: Json, node: Json) -> bool:
    known = labels_of(node) | {"metadata.name": name_of(node)}
    rules = items(term, "matchExpressions") + items(term, "matchFields")
    return all(_holds(rule, known.get(text(rule, "key"))) for rule in rules)


def _holds(rule: Json, value: str | None) -> bool:
    operator, values = text(rule, "operator"), rule.get("values") or []
    if operator in ("Gt", "Lt"):
        try:
            difference = int(value or "") - int(values[0])
        except (ValueError, IndexError):
            return False
        return difference > 0 if operator == "Gt" else difference < 0
    if operator in ("In", "NotIn"):
        return value in values if operator == "In" else value not in values
    return (value is not None) == (operator == "Exists")


def _tolerates(taint: Json, spec: Json) -> bool:
    # The cluster's own taints mark a temporary state, such as a cordon.
    is_temporary = text(taint, "key").startswith("node.kubernetes.io/")
    if is_temporary or taint.get("effect") == "PreferNoSchedule":
        return True
    return any(
        text(toleration, "key") in ("", taint.get("key"))
        and text(toleration, "effect") in ("", taint.get("effect"))
        and (
            toleration.get("operator") == "Exists"
            or text(toleration, "value") == text(taint, "value")
        )
        for toleration in items(spec, "tolerations")
    )
