# These labels are model-labelled. A model wrote the programs from the handout alone,
# without reading the grader, and checked most labels by playing the program.
plain-randint: {label: correct, what: "A flat script that draws with randint and prints the rounded percentage as Python shows it."}
table-with-rules: {label: correct, what: "Draws with randrange, looks the warmth up in a table and names the hints in an introduction."}
bare-input-hyphens: {label: correct, what: "Calls random.seed(), draws with int(random() * n), prints prompts before a bare input() and uses plain hyphens."}
class-with-colours: {label: correct, what: "Draws from its own random.Random, colours the messages, sleeps briefly and counts the attempts."}
choice-with-history: {label: correct, what: "Draws with choice from a range, echoes each guess and lists earlier guesses with a short verdict."}
secrets-one-print: {label: correct, what: "Draws with secrets.randbelow, guards its input, remarks on guesses outside the range and prints the four lines at once."}
never-min: {label: bug, what: "The target is never min."}
never-max: {label: bug, what: "The target is never max."}
target-outside-range: {label: bug, what: "The target can be max + 1."}
wrong-denominator: {label: bug, what: "Divides by max - min + 1 for the percentage."}
wrong-thresholds: {label: bug, what: "Uses the limits 10, 20, 40 and 70 for the warmth."}
strict-threshold: {label: bug, what: "Exactly 15 percent is called Warm instead of Hot."}
equal-bounds-accepted: {label: bug, what: "Accepts min equal to max, after which a wrong guess divides by zero."}
swapped-high-low: {label: bug, what: "Says Too Low for a guess above the target and Too High for one below."}
negative-difference: {label: bug, what: "Prints a negative difference when the guess is too low."}
constant-target: {label: bug, what: "The target is always the middle of the range."}
outside-skipped: {label: bug, what: "A guess outside the range gets a remark and none of the four lines."}
range-checked-once: {label: bug, what: "Has if for while: a second bad range is accepted."}
zero-guess-wins: {label: bug, what: "The loop tests the guess for truth, so a guess of 0 always wins."}
difference-across-zero: {label: bug, items: [difference], what: "Difference is wrong when the guess and target have opposite signs."}
repeat-no-feedback: {label: bug, what: "A repeated wrong guess gets no feedback."}
swapped-on-retry: {label: bug, what: "A retry swaps min and max when they come back, so the game crashes only after a bad range."}
percent-cut-off: {label: bug, items: [percent], what: "Cuts the percentage off after two decimals instead of rounding it."}
target-redrawn: {label: bug, items: [difference], what: "Draws a new target for every guess."}
span-of-refused-range: {label: bug, items: [bad-range], what: "Works out max - min before a bad range is asked for again."}
range-compared-as-text: {label: bug, items: [bad-range], what: "Compares min and max as text, so 9 to 10 is refused."}
span-across-zero: {label: bug, items: [percent], what: "The span is wrong when min is negative and max is positive."}
