"""What the lessons claim, for tests/test_claims.py to check.

Each lessons_*.py has CLAIMS: for each lesson, its words beside a function that returns True.
Claims about every position are checked on all small ones; lessons 7 and 10 hold the proofs.
"""
