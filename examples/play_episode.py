"""Play one test study with a model from `bio-audit train`, and show how it was graded.

Usage: python examples/play_episode.py MODEL [PARADIGM]
"""

import sys

import gymnasium as gym
from sb3_contrib import MaskablePPO


def main(model_path: str, paradigm: str = "deg") -> None:
    model = MaskablePPO.load(model_path, device="cpu")
    env = gym.make("bioaudit_env:BioAudit-v0", paradigm=paradigm, split="test")
    action_masks = env.get_wrapper_attr("action_masks")
    observation, _ = env.reset(seed=0)
    terminated = False
    while not terminated:
        action, _ = model.predict(observation, action_masks=action_masks(), deterministic=True)
        observation, _, terminated, _, _ = env.step(action)
    print(env.render())


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
