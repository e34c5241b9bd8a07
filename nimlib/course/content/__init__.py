"""What belongs to the seventeen lessons alone: code tasks, proofs and figures."""
