# NAME: Vik Vole
# COMPUTING ID: vv9am@example.edu
# PA NUMBER and NAME: PA04 - Guessing Game
# Resources used (if applicable): did not use any

def guess_number_game():
	print("PA04: Guessing Game")
	print("Think of a number between 1 and 100, and I will try to guess it!")
	responses = ("same", "sorry, i gave the wrong instructions", "higher", "lower")
	endings = ("Too easy!", "It's okay! Let's play again sometime!")
	lower = 1
	upper = 100
	remaining = int(input("How many guesses do I get? "))

	while remaining:	# zero counts as False
		if upper - lower < 0:
			print("Oops, it seems like you made a mistake")
			break
		mid = (upper + lower) // 2
		print("My guess is %s. Is it higher, lower, or the same?" % mid)
		entry = input("? ").lower().strip()

		if entry not in responses:	# start over
			print("It's alright, to err is to a human and not a computer!")
			lower = 1
			upper = 100
			remaining = int(input("How many guesses do I get? "))
			continue

		position = responses.index(entry)
		if position < 2:	# the first two responses end the game
			print(endings[position])
			break
		elif position == 2:
			lower = mid + 2
		else:
			upper = mid - 1

		remaining -= 1
		if remaining == 0:
			print("I give up. What was the answer?")
			input("Enter your number: ")
			print("Well Played! I will win next time")

	print("Thanks for playing!")

guess_number_game()

# sample:
#	PA04: Guessing Game
#	Think of a number between 1 and 100, and I will try to guess it!
#	How many guesses do I get? 6
#	My guess is 50. Is it higher, lower, or the same?
#	? lower
#	My guess is 25. Is it higher, lower, or the same?
#	? lower
#	My guess is 12. Is it higher, lower, or the same?
#	? same
#	Too easy!
#	Thanks for playing!
