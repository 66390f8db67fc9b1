# These labels are model-labelled. A model wrote the programs from the handout alone,
# without reading the grader, and checked most labels by playing the program.
shuffle-with-rules: {label: correct, what: "Shuffles the digits, explains the clue words in an introduction and sorts the clues."}
digit-by-digit-no-spaces: {label: correct, what: "Draws digit by digit, joins the clues with no space and prints prompts before a bare input()."}
redraw-with-history: {label: correct, what: "Redraws a number from 100 to 999 until its digits differ and lists earlier guesses with their clues before each prompt."}
class-with-colours: {label: correct, what: "Samples from its own random.Random, colours and shuffles the clues, sleeps briefly and shows the turns left."}
secrets-recursive-echo: {label: correct, what: "Draws with secrets.choice, echoes each guess, replays by recursion and ends with sys.exit()."}
list-of-all-numbers: {label: correct, what: "Picks from a list of all valid numbers with int(random() * n), separates the clues with commas and keeps a score."}
repeated-digits: {label: bug, what: "The third digit of the secret can equal the first."}
swapped-clues: {label: bug, what: "Prints Pico for a digit in the right place and Fermi for one in another place."}
missing-clues: {label: bug, what: "Prints each clue word at most once, even when two or three digits earn it."}
nineteen-turns: {label: bug, what: "The game is lost after 19 wrong guesses."}
twenty-one-turns: {label: bug, what: "The game allows a 21st guess."}
secret-changes-mid-game: {label: bug, what: "Draws a new secret for every guess."}
constant-secret: {label: bug, what: "Seeds with 42 before each draw, so every game of every run has the same secret."}
same-secret-after-replay: {label: bug, what: "Keeps the first secret when the player plays again."}
invalid-guess-uses-turn: {label: bug, what: "An invalid guess uses up a turn."}
reveal-drops-leading-zero: {label: bug, what: "After a loss, a secret that starts with 0 is shown with only two digits."}
win-on-20-also-loses: {label: bug, what: "A win on exactly turn 20 also prints the Out of turns line."}
rejects-zero-guess: {label: bug, what: "A valid guess that starts with 0 is rejected (the secret never starts with 0)."}
repeat-free: {label: bug, what: "A repeated valid guess does not use a turn."}
turns-kept-after-win: {label: bug, items: [again], what: "The count of turns goes back to 0 after a loss, but not after a win."}
