"""PA04 as a careful TA would write it for check50: adaptive, and without its slow prompt wait."""

import re

import check50

GUESS = r"My guess is (-?\d+)\. Is it higher, lower, or the same\?"


def start(count):
    game = check50.run("python3 guessing_game.py")
    say(game, "PA04: Guessing Game")
    say(game, "Think of a number between 1 and 100, and I will try to guess it!")
    return allow(game, count)


def allow(game, count):
    say(game, "How many guesses do I get?")
    return game.stdin(str(count), prompt=False)


def say(game, text):
    game.stdout(re.escape(text).replace("'", "['’]"), text)


def guess(game, low=1, high=100):
    game.stdout(GUESS, "My guess is X. Is it higher, lower, or the same?")
    number = int(game.process.match.group(1))
    if not low <= number <= high:
        raise check50.Failure(f"guessed {number}, outside {low} to {high}")
    return number


def finish(game, text):
    say(game, text)
    say(game, "Thanks for playing!")
    game.exit(0)


def play(game, secret):
    low, high = 1, 100
    while (number := guess(game, low, high)) != secret:
        low, high = (number + 1, high) if secret > number else (low, number - 1)
        game.stdin("higher" if secret > number else "lower", prompt=False)
    finish(game.stdin("same", prompt=False), "Too easy!")


def miss(game):
    game.stdin("higher" if guess(game) <= 50 else "lower", prompt=False)


@check50.check()
def wins():
    """wins when told same"""
    game = start(1)
    guess(game)
    finish(game.stdin("same", prompt=False), "Too easy!")


@check50.check()
def finds():
    """finds 1, 37, 74 and 100 within the bounds"""
    for secret in (1, 37, 74, 100):
        play(start(100), secret)


@check50.check()
def sorry():
    """stops after Sorry"""
    game = start(3)
    guess(game)
    game.stdin("Sorry, I gave the wrong instructions", prompt=False)
    finish(game, "It's okay! Let's play again sometime!")


@check50.check()
def restarts():
    """starts over after an invalid answer"""
    game = start(2)
    number = guess(game)
    game.stdin("higher" if number <= 50 else "lower", prompt=False)
    guess(game)
    say(game.stdin("banana", prompt=False), "It's alright, to err is to a human and not a computer!")
    play(allow(game, 100), 1 if number <= 50 else 100)


@check50.check()
def contradiction():
    """notices a contradiction"""
    game, low = start(200), 1
    while low <= 100:
        low = guess(game, low) + 1
        game.stdin("higher", prompt=False)
    say(game, "Oops, it seems like you made a mistake")
    game.exit()


@check50.check()
def gives_up():
    """gives up when out of guesses"""
    game = start(1)
    miss(game)
    say(game, "I give up. What was the answer?")
    say(game, "Enter your number:")
    finish(game.stdin("42", prompt=False), "Well Played! I will win next time")
