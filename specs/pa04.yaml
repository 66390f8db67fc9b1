title: "PA04: Guessing Game"
program: {file: guessing_game.py, call: guess_number_game}
reference: ../reference/pa04/guessing_game.py
readings: [TITLE_AGAIN, INTRO_AGAIN, THANKS_AFTER_OOPS, OOPS_ON_LAST_GUESS]

messages:
  title: "PA04: Guessing Game"
  intro: Think of a number between 1 and 100, and I will try to guess it!
  ask_count: How many guesses do I get?
  guess: My guess is {guess:int}. Is it higher, lower, or the same?
  win: Too easy!
  okay: It's okay! Let's play again sometime!
  invalid: It's alright, to err is to a human and not a computer!
  oops: Oops, it seems like you made a mistake
  give_up: I give up. What was the answer?
  ask_number: {text: "Enter your number:", wording_only: true}
  well_played: Well Played! I will win next time
  thanks: Thanks for playing!

# `lower`, `upper` and `attempt` are the reference's variables. This player always leaves the most room to guess in.
replies:
  ask_count: 100
  guess: &stall "{{ 'higher' if upper - guess > guess - lower else 'lower' }}"
  give_up: 42

scenarios:
  - {id: opening, title: Starts with the title and the invitation, points: 3, until: turn == 0, expect: [title, intro]}
  - {id: asks-count, title: Asks how many guesses it gets, until: turn == 0, expect: [ask_count]}
  - {id: guesses, title: Makes a guess and waits for the answer, points: 2, repeat: 2, until: turn == 1, expect: [guess]}
  - {id: win, title: Says "Too easy!" when its guess is right, points: 7, each: {first: [same, higher, lower]},
     replies: {guess: ["{{ first }}", same]}, expect: [win], hint: 'Compare the answer with "same" in one if / elif chain.'}
  - {id: range, title: Guesses only whole numbers from 1 to 100, points: 3, repeat: 3, until: turn == 1, expect: [guess],
     # A wrong first bound shows in the first guess, or when halving has come to that end.
     about: [{came: guess, when: "not 1 <= guess <= 100 and turn in (1, 6, 7, 8)", hint: "The bounds start at 1 and 100, and randint includes both ends."},
             {came: guess, when: guess is float, hint: "Dividing with / gives a decimal number. // gives a whole one."}]}
  - {id: narrows-higher, title: Narrows the range after "higher", points: 7, repeat: 3, replies: {guess: higher},
     after: {guess: higher}, hint: 'After "higher", the lower bound becomes the guess plus one.'}
  - {id: narrows-lower, title: Narrows the range after "lower", points: 7, repeat: 3, replies: {guess: lower},
     after: {guess: lower}, hint: 'After "lower", the upper bound becomes the guess minus one.'}
  - {id: last-number, title: Guesses the last number that is still possible, points: 2, once_is_enough: true,
     each: {side: [higher, lower]}, repeat: 5, reach: lower == upper, expect: [guess, win],
     replies: {guess: "{{ 'same' if lower == upper else 'lower' if guess == upper else 'higher' if guess == lower else side }}"},
     about: [{due: guess, came: [oops, CRASH], when: turn > 1, hint: "When the bounds are equal, one number is still possible, so guess it."}]}
  - {id: reaches-all, title: Can find every number from 1 to 100, points: 5, each: {number: [1, 100, 49, 52, 76]},
     replies: {guess: &honest "{{ 'same' if guess == number else 'higher' if number > guess else 'lower' }}"},
     expect: [guess, win], about: [{due: guess, came: oops, hint: "Each answer moves one bound, to one past the guess."}]}
  - {id: guess-count, title: Makes exactly as many guesses as it is allowed, points: 6, each: {count: [1, 3, 5]},
     replies: {ask_count: "{{ count }}"}, expect: [guess, give_up],
     about: [{due: give_up, came: guess, hint: "It guesses too often. Count each guess, and compare with < rather than <=."},
             {due: guess, came: give_up, hint: "It gives up too soon. Where does the count of attempts start?"}]}
  - {id: last-guess-win, title: Wins on the last guess, points: 3, each: {count: [1, 2, 4]}, expect: [guess, win], never: [give_up],
     replies: {ask_count: "{{ count }}", guess: "{{ 'same' if attempt == count else 'higher' if upper - guess > guess - lower else 'lower' }}"},
     hint: A right guess wins even when it is the last one. Give up only if the number was not found.}
  - {id: gives-up, title: Gives up and asks for the number, points: 4, replies: {ask_count: 2}, expect: [give_up, well_played],
     about: [{due: give_up, came: NOTHING}, {due: READ, came: [well_played, thanks, END]}]}
  - {id: sorry, title: 'Stops after "Sorry, I gave the wrong instructions"', points: 5, expect: [okay], never: [invalid],
     each: {first: [&sorry "Sorry, I gave the wrong instructions", higher]}, replies: {ask_count: 2, guess: ["{{ first }}", *sorry]},
     hint: 'If you use .lower() on the answer, compare it with the sentence in lower case.'}
  - {id: restart, title: Starts over after an invalid answer, points: 4, each: {word: [banana, hello, "", "7"]},
     replies: {ask_count: 3, guess: ["{{ word }}", "{{ word if game % 2 else 'same' }}", same]}, expect: [invalid, ask_count, guess],
     hint: 'Any other answer gets the "It''s alright" message, and then the question about the number of guesses.'}
  - {id: restart-count, title: Uses the new number of guesses after starting over, points: 2, each: {first: [5, 2]},
     replies: {ask_count: ["{{ first }}", "{{ 7 - first }}"], guess: [banana, *stall]}, expect: [invalid, ask_count, give_up],
     about: [{due: give_up, came: guess, hint: Store the new answer in the variable that limits the guesses.}],
     explains: [{due: guess, came: give_up, when: first == 2}]}
  - {id: restart-bounds, title: Resets both bounds after starting over, points: 3, each: {number: [1, 100, 0, 101]},
     replies: {guess: [&away "{{ 'higher' if guess == lower or (number < 50 and guess < upper) else 'lower' }}", *away, banana, *away, *away, banana, *honest]},
     expect: [invalid, guess, win], about: [{due: guess, came: oops, hint: "An invalid answer sets the bounds back to 1 and 100."}]}
  - {id: restart-attempts, title: Resets the attempts after starting over, points: 2, expect: [invalid, guess, give_up],
     replies: {ask_count: 4, guess: [*stall, *stall, banana, *stall]},
     about: [{due: guess, came: give_up, hint: "After an invalid answer the attempts go back to 0."}]}
  - {id: contradiction, title: Notices when the answers contradict each other, points: 4, each: {side: [higher, lower]}, repeat: 2,
     replies: {guess: "{{ side if attempt < 20 or lower < guess < upper else 'lower' if guess == lower else 'higher' }}"},
     expect: [oops], explains: [{due: oops}], hint: "Before each guess, check whether the lower bound is above the upper bound."}
  - {id: thanks, title: Says "Thanks for playing!" once at the end, points: 3, each: {last: [same, *sorry, lower, banana]},
     replies: {ask_count: 1, guess: ["{{ last }}", same]}, expect: [thanks], hint: "Print it once, after every kind of ending."}
  - {id: ends, title: Ends when the game is over, points: 2, each: {last: [same, *sorry]}, replies: {guess: "{{ last }}"},
     until: turn == 3, expect: [guess], reach: turn >= 2, about: [{due: END, came: [guess, ask_count, title, READ]}], hint: Leave the loop with break or return.}

wording: {points: 5}
mend: {edits: 5, cost: 10}

checks:
  - id: header
    title: Has the header filled in
    check: header
    points: 3
    labels: [NAME, COMPUTING ID, PA NUMBER and NAME, Resources used]
    may_be_empty: [Resources used]
    placeholders: [I. Lv. Sneks, sneks_r_ssssuper@python.edu, "PA##", Name of the Assignment]
  - {id: resources, title: "Cites its resources, or says that there were none", check: resources, points: 1}
  - {id: function, title: Defines guess_number_game() without parameters, check: function, name: guess_number_game, points: 3}
  - {id: comments, title: Explains the code in comments, check: comments, at_least: 2, points: 3}
  - {id: names, title: Gives variables meaningful names, check: names, points: 2}
  - {id: sample-output, title: Has sample output pasted at the bottom, check: sample_output, points: 2}
  - {id: file-name, title: Is named guessing_game.py, check: file_name, points: 1}
  - {id: reflection, title: Comes with a PDF reflection of about 150 to 200 words, check: pdf, min_words: 150, max_words: 200, points: 5}
