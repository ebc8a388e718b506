"""The video features beside PySceneDetect and Farnebäck's flow; their memory; and the whole set.

python benchmarks/video.py FOLDER                 # of video ads
python benchmarks/video.py FOLDER --only speed    # or memory, or whole
"""

import argparse
import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import av
import numpy as np
from contest import ONE_THREAD
from peers import peer_python

from modeling.features.video.footage import MEASURED_SIDE
from modeling.features.video.motion import flow_bins
from studies.media.limits import MAX_SECONDS
from studies.media.probe import probe

SUFFIXES = {".mp4", ".avi", ".mov", ".webm"}

# Each of these defines `extract(path)`.
ADJURY = """
from pathlib import Path
from modeling.features.sets import feature_set
from modeling.loose_files import describe_files
features = feature_set({name!r})
def extract(path):
    [ad], _ = describe_files([Path(path)], features, matched=False)
    return ad.details | dict(zip(features.names, ad.features.tolist()))
"""
PEER = f"""
import cv2, numpy, scenedetect
cv2.setNumThreads(0)
def extract(path):
    scenes = scenedetect.detect(path, scenedetect.ContentDetector())
    video, last, motion = cv2.VideoCapture(path), None, [0]
    while (frame := video.read()[1]) is not None:
        scale = {MEASURED_SIDE} / max(frame.shape)
        grey = cv2.cvtColor(cv2.resize(frame, None, fx=scale, fy=scale), cv2.COLOR_BGR2GRAY)
        if last is not None:
            flow = cv2.calcOpticalFlowFarneback(last, grey, None, 0.5, 3, 15, 3, 5, 1.2, 0)
            motion.append(float(numpy.hypot(flow[..., 0], flow[..., 1]).mean()))
        last = grey
    return dict(shot_boundaries=[start.frame_num for start, _ in scenes[1:]], motion=motion)
"""
TIMED = """
import json, resource, sys, time
runs = []
for path in sys.argv[1:]:
    cpu, wall = time.process_time(), time.perf_counter()
    found = extract(path)
    runs.append(found | dict(cpu=time.process_time() - cpu, wall=time.perf_counter() - wall))
    runs[-1]["megabytes"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
print(json.dumps(runs))
"""
CLASSIC = [*ONE_THREAD, sys.executable, "-c", ADJURY.format(name="video-classic") + TIMED]
WHOLE = [sys.executable, "-c", ADJURY.format(name="video") + TIMED]


def runs(command: list, files: list[Path]) -> list[dict]:
    return json.loads(subprocess.check_output([*command, *files]))


def warm_runs(command: list, files: list[Path]) -> list[dict]:
    return runs(command, [min(files, key=lambda file: probe(file).duration), *files])[1:]


def speed(files: list[Path]) -> None:
    peer = [*ONE_THREAD, peer_python("scenedetect-headless"), "-c", PEER + TIMED]
    ours, theirs = warm_runs(CLASSIC, files), warm_runs(peer, files)
    print(f"video-classic, then the peers, with frames {MEASURED_SIDE} pixels on the long side.")
    print(f"{'':36}{'CPU s':>14}{'boundaries':>12}{'in both':>9}{'flow bins, r':>14}")
    agreements = []
    for file, our, their in zip(files, ours, theirs, strict=True):
        found = [set(each["shot_boundaries"]) for each in (our, their)]
        both = sum(bool({at - 1, at, at + 1} & found[1]) for at in found[0])
        motion = np.array(their["motion"])
        motion[list(found[0] | found[1])] = 0  # Flow across a cut means nothing.
        bins = [value for name, value in our.items() if name.startswith("flow.")]
        agreements.append(np.corrcoef(bins, flow_bins(motion))[0, 1])
        print(
            f"{file.name:36}{our['cpu']:7.2f}{their['cpu']:7.2f}"
            f"{len(found[0]):8}{len(found[1]):4}{both:9}{agreements[-1]:14.2f}"
        )
    for clock in ("cpu", "wall"):
        our, their = (sum(run[clock] for run in each) for each in (ours, theirs))
        print(f"In all, {clock}: {our:.1f} s against {their:.1f} s, {their / our:.1f}× faster.")
    print(f"The median r of the flow bins is {statistics.median(agreements):.2f}.")


def memory(files: list[Path]) -> None:
    file = max(files, key=lambda file: probe(file).duration)
    seconds = probe(file).duration
    print(f"The peak memory of a new process, for video-classic on {file.name} repeated:")
    with tempfile.TemporaryDirectory() as folder:
        for times in (1, 4, int(MAX_SECONDS / seconds) - 1):
            [run] = runs(CLASSIC, [repeated(file, times, seconds, Path(folder, "long.mkv"))])
            print(f"{run['duration.seconds']:6.0f} s{run['megabytes']:7.0f} MB")


def repeated(file: Path, times: int, seconds: float, target: Path) -> Path:
    with av.open(file) as first, av.open(target, "w") as output:
        streams = [output.add_stream_from_template(stream) for stream in first.streams]
        for turn in range(times):
            with av.open(file) as source:
                for packet in filter(lambda packet: packet.size, source.demux()):
                    later = round(turn * (seconds + 0.1) / packet.time_base)
                    packet.pts, packet.dts = packet.pts + later, packet.dts + later
                    packet.stream = streams[packet.stream_index]
                    output.mux(packet)
    return target


def whole(files: list[Path]) -> None:
    print("The whole video set, one ad at a time with its models loaded, against the ad's length:")
    print(f"{'':36}{'length':>8}{'CPU':>8}{'wall':>8}{'words':>7}{'objects':>9}")
    measured = warm_runs(WHOLE, files)
    for file, run in zip(files, measured, strict=True):
        seconds = run["duration.seconds"]
        cpu, wall = run["cpu"] / seconds, run["wall"] / seconds
        print(
            f"{file.name:36}{seconds:6.1f} s{cpu:7.2f}×{wall:7.2f}×"
            f"{run['word_count.words']:7.0f}{sum(run['objects'].values()):9}"
        )
    print(f"Peak memory: {measured[-1]['megabytes']:,.0f} MB.")

    shortest, start = min(files, key=lambda file: probe(file).duration), clocks()
    command = [sys.executable, "-m", "adjury", "features", shortest, "--set=video"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    cpu, wall = (clocks() - start) / probe(shortest).duration
    print(f"The command on the shortest, start-up included: CPU {cpu:.2f}×, wall {wall:.2f}×.")


def clocks() -> np.ndarray:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return np.array([children.ru_utime + children.ru_stime, time.perf_counter()])


def main() -> None:
    parts = {part.__name__: part for part in (speed, memory, whole)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", choices=parts)
    options = parser.parse_args()
    files = sorted(path.resolve() for path in options.folder.iterdir() if path.suffix in SUFFIXES)
    for name in [options.only] if options.only else parts:
        parts[name](files)
        print(flush=True)


if __name__ == "__main__":
    main()
