"""Runs a script on a Ray cluster of a head and two workers, and counts the nodes that it used."""

import runpy
import sys

import ray
from ray._private.state import actors
from ray.cluster_utils import Cluster

if __name__ == "__main__":
    cluster = Cluster(
        initialize_head=True, head_node_args={"num_cpus": 0, "include_dashboard": False}
    )
    try:
        for _ in range(2):
            cluster.add_node(num_cpus=2)
        ray.init(address=cluster.address)
        sys.argv = sys.argv[1:]
        runpy.run_path(sys.argv[0], run_name="__main__")
        models = [x for x in actors().values() if "Rewrite" in x["ActorClassName"]]
        print(f"{len(models)} models on {len({x['Address']['NodeID'] for x in models})} nodes")
    finally:
        ray.shutdown()
        cluster.shutdown()
