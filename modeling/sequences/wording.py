"""A built sequence in words and charts."""

from typing import Any

from adjury import charts
from labels.reports import parts
from labels.wording import count, listed, number, percent, sentences, span
from modeling.sequences.board import CHANCE
from modeling.sequences.briefs import POOLS

type Result = dict[str, Any]

COLUMNS = ["Item", "Advertiser", "Category", "Seconds", "Label's rank", "Pool"]


def finding(result: Result) -> str:
    items = count(len(result["items"]), "ad" if result["kind"] == "break" else "item")
    is_timed = all(item["seconds"] for item in result["items"])
    made = f"{items} in {number(result['seconds'], 1)} s" if is_timed else items
    return sentences(f"{made}.", _objective(result))


def _objective(result: Result) -> str:
    if not (learnt := result["outcomes"]):
        scores = (
            f"the items' own scores in {result['labels']}{' (simulated)' * result['simulated']}"
        )
        aim = f"{scores} and smooth transitions" if result["labels"] else "smooth transitions alone"
        return f"With no sequence outcomes to learn from, this order goes by {aim}."
    accuracy = learnt["accuracy"]
    return sentences(
        f"The forest of {learnt['name']} gives it a {percent(sum(learnt['chances'][-2:]))} chance "
        f"of the top two fifths of “{learnt['outcome']}”, which is optimistic, since the search "
        f"sought it. That forest classes {percent(accuracy['value'])} "
        f"({span(accuracy['low'], accuracy['high'], percent)}) of held-out sequences rightly.",
        "That may be chance, so do not rely on this order." * (accuracy["low"] <= CHANCE),
    )


def search_finding(result: Result) -> str:
    return (
        f"Annealing reached an energy of {number(result['energy'], 0)}, and random sampling "
        f"{number(result['random_energy'], 0)}, in {result['evaluations']:,} evaluations each. "
        "Lower is better."
    )


def rows(result: Result) -> list[list[str]]:
    return [
        [
            *(item["key"], item["advertiser"], item["category"], number(item["seconds"], 1)),
            *(percent(item["score"]), POOLS.get(item["pool"], "Seed")),
        ]
        for item in result["items"]
    ]


def search_section(result: Result) -> dict[str, str]:
    trace, title = result["trace"], "Lowest energy so far"
    series = [
        charts.Series(trace["evaluations"], trace["random"], "Random sampling", "other"),
        *(charts.Series(trace["evaluations"], own, "Annealing chains") for own in trace["chains"]),
    ]
    axes = {"x": charts.Axis("Evaluations", log=True), "y": charts.Axis("Energy")}
    shown = [parts.chart(charts.lines(series, title=title, x=axes["x"], y=axes["y"]), title)]
    if learnt := result["outcomes"]:
        bars = [charts.Row(f"Fifth {n}", chance) for n, chance in enumerate(learnt["chances"], 1)]
        title, axis = "Predicted outcome", charts.Axis("Chance; 5 is the top fifth", percent=True)
        shown.append(parts.chart(charts.bars(bars, title=title, x=axis), title))
    pools = listed(f"{n:,} {POOLS[name].lower()}" for name, n in result["candidates"].items())
    method = f"The candidates were: {pools}. Random samples keep to the same rules."
    html = parts.joined([parts.side_by_side(shown), parts.method(method)])
    return {"key": "search", "title": "The search", "finding": search_finding(result), "html": html}
