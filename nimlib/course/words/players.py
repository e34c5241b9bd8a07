"""Who is playing, and what is said of each."""

from enum import Enum


class Seat(Enum):
    """(name, face, it is their turn, they have won). Saved games store the members' names."""

    YOU = ("You", "🦊", "Your turn.", "You win!")
    COMPUTER = ("Computer", "🤖", "Computer's turn.", "Computer wins!")
    PLAYER_1 = ("Player 1", "🦊", "Player 1's turn.", "Player 1 wins!")
    PLAYER_2 = ("Player 2", "🐼", "Player 2's turn.", "Player 2 wins!")

    def __init__(self, title: str, face: str, turn: str, win: str) -> None:
        self.title, self.face, self.turn, self.win = title, face, turn, win
