"""Train RLlib's PPO on `BioAudit-v0`, with remote environment runners and action masks.

    pip install "ray[rllib]" torch
    python scripts/train_rllib.py --runners 2 --iterations 20

Without --address, Ray runs on this machine's loopback address and calls no outside host.
"""

import argparse
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Dict

from bioaudit_env.integrations.ray_data import ray_session


class WithMask(gymnasium.ObservationWrapper[Any, Any, Any]):
    """RLlib does not call `action_masks()`: its masking module reads the observation."""

    def __init__(self, env: gymnasium.Env[Any, Any]) -> None:
        super().__init__(env)
        mask = Box(0.0, 1.0, (env.get_wrapper_attr("action_space").n,), np.float32)
        self.observation_space = Dict(observations=env.observation_space, action_mask=mask)

    def observation(self, observation: Any) -> dict[str, Any]:
        mask = self.env.get_wrapper_attr("action_masks")()
        return {"observations": observation, "action_mask": mask.astype(np.float32)}


def make_env(settings: dict[str, Any]) -> WithMask:
    # The prefix makes each runner import the package, which registers the id.
    return WithMask(gymnasium.make("bioaudit_env:BioAudit-v0", **settings))


def build(paradigm: str, runners: int, seed: int) -> Any:
    from ray.rllib.algorithms.ppo import PPOConfig
    from ray.rllib.core.rl_module.rl_module import RLModuleSpec
    from ray.rllib.examples.rl_modules.classes.action_masking_rlm import ActionMaskingTorchRLModule
    from ray.tune import register_env

    register_env("bioaudit", make_env)
    network = {"head_fcnet_hiddens": [], "fcnet_hiddens": [128, 128], "fcnet_activation": "relu"}
    return (
        PPOConfig()
        .environment("bioaudit", env_config={"paradigm": paradigm})
        .env_runners(num_env_runners=runners, num_envs_per_env_runner=16)
        .rl_module(rl_module_spec=RLModuleSpec(ActionMaskingTorchRLModule, model_config=network))
        # An episode's rewards sum to its trajectory's reward, so nothing is discounted.
        .training(gamma=1.0, lr=1e-3, train_batch_size=2_048, minibatch_size=256, num_epochs=6)
        .debugging(seed=seed)
        .build_algo()
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Train RLlib's PPO with remote runners.")
    parser.add_argument("--paradigm", default="deg")
    parser.add_argument("--runners", type=int, default=2)
    parser.add_argument("--iterations", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--address", help="Join the Ray cluster at this address.")
    options = parser.parse_args()
    with ray_session(options.address, num_cpus=options.runners + 1):
        algorithm = build(options.paradigm, options.runners, options.seed)
        for iteration in range(1, options.iterations + 1):
            sampled = algorithm.train()["env_runners"]
            steps, mean = sampled["num_env_steps_sampled_lifetime"], sampled["episode_return_mean"]
            print(f"iteration {iteration:3}  steps {steps:7,.0f}  return {mean:.3f}", flush=True)
        algorithm.stop()


if __name__ == "__main__":
    main()
