"""Rewrite a table's column on a Ray cluster, with one model in each worker.

It reads and writes Parquet. Each row gains `paraphrases` and `reason`, and keeps its place.
"""

import argparse

import pyarrow as pa
import ray

from parashape import Paraphraser, Request

BATCH_ROWS = 64  # as in rewrite_many, so that the batches are one process's


class Rewrite:
    def __init__(self, column: str, n: int, model: str | None, threads: int) -> None:
        self.column, self.n = column, n
        self.paraphraser = Paraphraser(model, threads=threads)

    def __call__(self, batch: pa.Table) -> pa.Table:
        requests = (Request(text, n=self.n) for text in batch[self.column].to_pylist())
        results = list(self.paraphraser.rewrite_many(requests))
        # The types are given, or a batch with no reasons would have another schema.
        texts = pa.array([[x.text for x in y.paraphrases] for y in results], pa.list_(pa.string()))
        reasons = pa.array([result.reason for result in results], pa.string())
        return batch.append_column("paraphrases", texts).append_column("reason", reasons)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("input", help="a Parquet file or folder that every node can read")
    parser.add_argument("output", help="a new folder that every node can write")
    parser.add_argument("--column", default="text")
    parser.add_argument("-n", type=int, default=1)
    parser.add_argument("--model", help="a model folder that every node has")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--threads", type=int, default=1, help="for each worker")
    args = parser.parse_args()

    ray.data.DataContext.get_current().execution_options.preserve_order = True
    rows = ray.data.read_parquet(args.input).repartition(target_num_rows_per_block=BATCH_ROWS)
    rows.map_batches(
        Rewrite,
        fn_constructor_args=(args.column, args.n, args.model, args.threads),
        batch_format="pyarrow",
        batch_size=BATCH_ROWS,
        num_cpus=args.threads,
        compute=ray.data.ActorPoolStrategy(size=args.workers, max_tasks_in_flight_per_actor=1),
    ).write_parquet(args.output, mode=ray.data.SaveMode.ERROR)


if __name__ == "__main__":
    main()
