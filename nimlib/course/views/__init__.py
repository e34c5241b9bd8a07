"""What a learner sees: one widget, the activities it shows, pictures and figures."""
