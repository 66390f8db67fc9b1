"""A fault in words: what should have happened, and what the program did."""

from collections.abc import Sequence
from typing import Any

from grader.dialogue.record import Act, Fault, name_of
from grader.dialogue.saying import Saying
from grader.prose import joined
from grader.spec.expressions import as_text
from grader.spec.model import CRASH, END, LIMIT, NOTHING, READ, Spec

_MAX_LISTED = 4
_MAX_QUOTED = 400
_DID = {
    NOTHING: "did not say it",
    END: "ended",
    READ: "asked for more input",
    CRASH: "crashed",
    LIMIT: "had to be stopped",
}


def explain(fault: Fault, spec: Spec) -> str:
    came = fault.came
    if fault.expected and isinstance(came, Saying):
        return f"Expected {fault.expected} here, but the program said {_quoted(came.text)}."
    if fault.has_wrong_values and isinstance(came, Saying):
        return _wrong_value(fault, came, spec)
    if fault.due[0] == NOTHING:
        return f"The program said {_did(came, verb='')} here, where it should not."
    if fault.due[0] == END and came == READ:
        return "Your program should have ended here, but it asked for more input."
    did = f"said {_quoted(fault.stand_in)}" if fault.stand_in else _did(came)
    return f"Expected {_expected(fault, spec)} here, but the program {did}."


def summarise(fault: Fault, spec: Spec) -> str:
    """The mistake without this game's values, as a heading for everybody who made it."""
    typed = fault.typed or ""
    is_fixed_answer = typed.replace(" ", "").replace(",", "").isalpha() and not fault.secrets and not fault.repaired
    after = f" after {_quoted(typed)}" if is_fixed_answer else ""
    due, came = (_in_general(act, spec) for act in (fault.due[0], fault.came))
    if fault.has_wrong_values:
        return f"Says {came} with an impossible value{after}"
    if fault.came == NOTHING:
        return f"Does not say {due}"
    if fault.due[0] == NOTHING:
        return f"Says {came} where it should not"
    did = _DID[fault.came].capitalize() if isinstance(fault.came, str) else f"Says {came}"
    return f"{did}{after}, where {due} was due"


def _in_general(act: Act, spec: Spec) -> str:
    if isinstance(act, str):
        return {END: "the end", READ: "a question"}.get(act, act)
    message = spec.messages.get(act.name)
    text = message.phrases[0].filled({}) if message else act.text
    return f"the {act.name.replace('_', ' ')}" if text == "…" else _quoted(text)


def _expected(fault: Fault, spec: Spec) -> str:
    options = []
    for name in fault.due_names:
        acts = [act for act in fault.due if name_of(act) == name]
        if isinstance(acts[0], str):
            options.append("the program to end" if name == END else "the program to ask for input")
        else:
            is_one = len(acts) == 1 and not fault.is_range
            options.append(_quoted(acts[0].text) if is_one else _in_general(acts[0], spec))
    return _listed(options)


def _did(came: Act, verb: str = "said ") -> str:
    return _DID[came] if isinstance(came, str) else f"{verb}{_quoted(came.text)}"


def _wrong_value(fault: Fault, came: Saying, spec: Spec) -> str:
    dues = [due for due in fault.due if isinstance(due, Saying) and due.name == came.name]
    name, said = next(((n, v) for n, v in came.values if dict(dues[0].values).get(n) != v), came.values[0])
    values = [dict(due.values)[name] for due in dues]
    options = _values(values, fault.is_range)
    if len(name) > 2:
        sentence = f"Expected the {name.replace('_', ' ')} to be {options} here, "
    else:
        sentence = f"Expected {'a number ' * options.startswith('from ')}{options} here, "
    sentence += f"but the program said {_shown(said)}."
    # A hidden secret explains the expectation; a count of turns needs none.
    is_count = len(values) == 1 and isinstance(said, int | float) and name != spec.secret
    if not spec.secret or not fault.secrets or is_count:
        return sentence
    secret, count = spec.secret.replace("_", " "), len(fault.secrets)
    if fault.variables.get("turn", 0) and count <= _MAX_LISTED:
        known = f"The {secret} could only be {_values(fault.secrets, False)}, given what the program had said before."
    else:
        known = f"What the program had said before left {count:,} possibilities for the {secret}."
    return f"No {secret} fits all that the program said in this game. {known}\n{sentence}"


def _values(values: Sequence[Any], is_range: bool) -> str:
    distinct = list({_shown(value): value for value in values}.values())
    if len(distinct) > 2 and all(type(value) is int for value in distinct):
        distinct.sort()
        if is_range or distinct[-1] - distinct[0] == len(distinct) - 1:
            return f"from {distinct[0]} to {distinct[-1]}"
    return _listed([_shown(value) for value in distinct])


def _shown(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.10g}"
    return _quoted(as_text(value)) if isinstance(value, tuple) else as_text(value)


def _listed(options: Sequence[str]) -> str:
    if len(options) > _MAX_LISTED + 1:
        options = [*options[:_MAX_LISTED], f"one of {len(options) - _MAX_LISTED:,} others"]
    return joined(options, "or")


def _quoted(text: str) -> str:
    text = " ".join(text.split())
    return f'"{text[:_MAX_QUOTED]}{"…" if len(text) > _MAX_QUOTED else ""}"'
