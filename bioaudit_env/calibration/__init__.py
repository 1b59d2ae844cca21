"""How far the reward tracks labels and outcomes: statistics, gates and weight fitting."""
