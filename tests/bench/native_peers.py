"""Times the native libraries on one workload, one thread each, and prints JSON.

    python native_peers.py FOLDER WORKLOAD COLUMNS REPEATS [PEER]

FOLDER holds x, y, test-x, test-y and probe as little-endian doubles in row order.
"""

import json
import os
import sys
from pathlib import Path
from time import perf_counter

# Read when the libraries load.
os.environ["OMP_NUM_THREADS"] = "1"

import numpy as np
import ydf
from lightgbm import LGBMClassifier
from sklearn import ensemble, tree
from xgboost import XGBClassifier


def by_scikit_api(model):
    return lambda x, y: model.fit(x, y).predict


def by_ydf(learner, **options):
    def train(x, y):
        model = learner(label="y", num_threads=1, min_examples=1, **options).train(named(x) | {"y": y})
        return lambda rows: model.predict(named(rows), num_threads=1) > 0.5
    return train


def named(x):
    return {f"x{index}": column for index, column in enumerate(x.T)}


def ydf_forest(**options):
    return by_ydf(ydf.RandomForestLearner, compute_oob_performances=False, winner_take_all=False, **options)


# YDF's depths count the root.
PEERS = {
    "drag": {
        "YDF": ydf_forest(num_trees=150, max_depth=8, num_candidate_attributes=-1),
        "scikit-learn": by_scikit_api(ensemble.RandomForestClassifier(150, max_depth=7, max_features=None)),
    },
    "tree": {
        "YDF": by_ydf(ydf.CartLearner, max_depth=13, validation_ratio=0.0),
        "scikit-learn": by_scikit_api(tree.DecisionTreeClassifier(max_depth=12)),
    },
    "forest": {
        "YDF": ydf_forest(num_trees=100, max_depth=-1),
        "scikit-learn": by_scikit_api(ensemble.RandomForestClassifier(100)),
    },
    "boost": {
        "scikit-learn": by_scikit_api(ensemble.HistGradientBoostingClassifier(
            max_depth=6, max_leaf_nodes=None, early_stopping=False)),
        "LightGBM": by_scikit_api(LGBMClassifier(max_depth=6, num_leaves=64, n_jobs=1, verbose=-1)),
        "XGBoost": by_scikit_api(XGBClassifier(n_estimators=100, max_depth=6, learning_rate=0.1, n_jobs=1)),
    },
}


def least(job, repeats):
    """The shortest time in milliseconds, and the last result."""
    times = []
    for _ in range(repeats):
        began = perf_counter()
        result = job()
        times.append(1000 * (perf_counter() - began))
    return min(times), result


def main(folder, workload, columns, repeats, only=None):
    ydf.verbose(0)
    x, test_x, probe = (np.fromfile(Path(folder, name), "<f8").reshape(-1, int(columns))
                        for name in ("x", "test-x", "probe"))
    y, test_y = (np.fromfile(Path(folder, name), "<f8").astype(int) for name in ("y", "test-y"))
    results = []
    for name, train in PEERS[workload].items():
        if only not in (None, name):
            continue
        fit, predict = least(lambda: train(x, y), int(repeats))
        results.append({"name": name, "fit": fit, "predict": least(lambda: predict(probe), 5)[0],
                        "accuracy": np.mean(predict(test_x) == test_y)})
    print(json.dumps(results))


main(*sys.argv[1:])
