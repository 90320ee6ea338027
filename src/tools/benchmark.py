"""scheddtop beside its peers, on real lab schedds, in one run. docs/performance.md describes each figure."""

import contextlib
import csv
import json
import os
import random
import re
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from screen import EXECUTABLE, ROOT, Screen, cpu_seconds

LAB = str(ROOT / "src/test/lab/condor-lab")
WARM_UP = int(os.environ.get("BENCHMARK_WARM_UP", 20))
MEASURED = 20

PYTHON_LOOP = """
import htcondor2, json, sys, time
collector = htcondor2.Collector()
names = [ad["Name"] for ad in collector.query(htcondor2.AdTypes.Schedd, projection=["Name"])]
def sweep():
    wall, cpu = time.monotonic(), time.process_time()
    for name in names:
        collector.directQuery(htcondor2.DaemonTypes.Schedd, name, statistics="All:2")
    return time.monotonic() - wall, time.process_time() - cpu
sweep()
print(flush=True)
input()
sweeps = []
for _ in range(int(sys.argv[1])):
    sweeps.append(sweep())
    time.sleep(max(0, 1 - sweeps[-1][0]))
print(json.dumps(sweeps))
"""


def report(measure, value, unit):
    print(f"  {measure:<62}{value:>10.2f} {unit}", flush=True)


class Pool:
    def __init__(self, directory, schedds, configuration):
        self.directory, self.schedds = directory, schedds
        settings = os.environ | {"CONDOR_LAB_CONFIG": "SCHEDD_INTERVAL = 300\n" + configuration}
        self.collector = subprocess.check_output([LAB, "up", directory, "25", str(schedds)], env=settings, text=True).split()[-1]
        logs = Path(directory, "log").glob("SchedLog*")
        self.pids = [int(re.findall(r"\*\* PID = (\d+)", log.read_text())[-1]) for log in logs]

    def command(self, *words, user="condorlab"):
        return [LAB, "run", self.directory, user, *words]

    def cpu(self):
        return sum(map(cpu_seconds, self.pids))


@contextlib.contextmanager
def pool_of(schedds, configuration=""):
    parent = tempfile.mkdtemp()
    os.chmod(parent, 0o755)
    try:
        yield Pool(parent + "/pool", schedds, configuration)
    finally:
        subprocess.run([LAB, "down", parent + "/pool"], check=False)
        shutil.rmtree(parent)


def ours(pool, delay, watched, *arguments, warm_up=WARM_UP, peer=None):
    """Watches on a screen until warm, then measures. Polls are counted afterwards, in the run's own recording."""
    with tempfile.TemporaryDirectory() as scratch:
        with Screen("-p", pool.collector, "-d", str(delay), *arguments, columns=160, rows=48, cwd=scratch) as screen:
            screen.watch(warm_up / 2)
            peers = [stopped(screen, peer, pool)] if peer else []
            screen.watch(warm_up / 2)
            start, own, theirs = time.time(), cpu_seconds(screen.pid), pool.cpu()
            screen.watch(MEASURED)
            end, own, theirs = time.time(), cpu_seconds(screen.pid) - own, pool.cpu() - theirs
            memory = screen.megabytes()
            keys = key_times(screen)
            screen.press(b"S", rb"Saved")
            peers += [stopped(screen, peer, pool)] if peer else []
        table = subprocess.check_output([EXECUTABLE, *map(str, Path(scratch).iterdir()), "--all-intervals", "--format", "csv"], text=True)
    rows = [row for row in csv.DictReader(table.splitlines()) if row["interval_seconds"]]
    samples = {(row["name"], row["uptime_seconds"]): row for row in rows}.values()
    intervals = sorted(float(row["interval_seconds"]) for row in list(samples)[-watched * int(MEASURED / delay):])
    polls = watched * (end - start) / statistics.mean(intervals)
    label = f"{watched} schedds at -d {delay}"
    report(f"{label}: our CPU per poll", 1000 * own / polls, "ms")
    report(f"{label}: resident memory", memory, "MB")
    report(f"{label}: longest interval", intervals[-1], "s")
    report_keys(label, keys)
    return own / polls, theirs / polls, [statistics.mean(figure) for figure in zip(*peers)]


def report_keys(label, times):
    report(f"{label}: key to screen, median", 1000 * statistics.median(times), "ms")
    report(f"{label}: key to screen, worst of {len(times)}", 1000 * max(times), "ms")


def key_times(screen, count=30):
    times = []
    for key in [b"j", b"k"] * (count // 2):
        times.append(screen.press(key))
        screen.watch(0.13)
    return times


def stopped(screen, peer, pool):
    """Runs a peer with scheddtop out of its way. It runs before and after ours, since a shared machine's speed drifts."""
    os.kill(screen.pid, signal.SIGSTOP)
    figures = peer(pool)
    os.kill(screen.pid, signal.SIGCONT)
    return figures


def python_loop(pool):
    loop = subprocess.Popen(pool.command("condor_python", "-c", PYTHON_LOOP, str(MEASURED // 2)), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    loop.stdout.readline()
    theirs = pool.cpu()
    sweeps = json.loads(loop.communicate("\n")[0])
    polls = len(sweeps) * pool.schedds
    return statistics.median(wall for wall, _ in sweeps), sum(cpu for _, cpu in sweeps) / polls, (pool.cpu() - theirs) / polls


def timed(command):
    before, start = os.times(), time.monotonic()
    subprocess.run(command, capture_output=True, check=True)
    after = os.times()
    return time.monotonic() - start, after.children_user + after.children_system - before.children_user - before.children_system


def harness(*arguments):
    """Runs one of the measurements that need the program's insides, with the launcher's own JVM options."""
    launcher = (ROOT / "src/main/sh/launcher.sh").read_text()
    options = re.findall(r"(?<=\s)'?(-X[^\s']+)", launcher[launcher.index("\nset -- "):launcher.index("scheddtop.cli.Main")])
    classes = f"{ROOT}/target/scheddtop.jar:{ROOT}/target/test-classes"
    output = subprocess.check_output(["java", *options, "-cp", classes, "scheddtop.bench.Harness", *arguments], cwd=ROOT, text=True)
    return [float(number) for number in output.split()]


def archive_classes(launch):
    """The launcher archives the classes of a command in the background, on its second run."""
    for _ in range(2):
        launch()
    time.sleep(6)


def small():
    print("Three schedds, one of them under load for the output figures")
    with pool_of(3) as pool:
        def launch(**environment):
            with Screen("-p", pool.collector, **environment) as screen:
                return screen.until(rb"quit"), screen.until(rb"%\s*busy")

        report("launch to first frame with no archive, median of 7", statistics.median(launch(XDG_CACHE_HOME="/nonexistent/cache")[0] for _ in range(7)), "s")
        archive_classes(launch)
        launches = [launch() for _ in range(7)]
        report("launch to first frame, median of 7", statistics.median(first for first, _ in launches), "s")
        report("launch to first deltas, median of 7", statistics.median(deltas for _, deltas in launches), "s")
        report("condor_top -d 1 to its first deltas, one schedd", timed(pool.command("condor_top", "--schedd", "-n", "ap1@lab.test", "-d", "1"))[0], "s")
        pick = [EXECUTABLE, "pick", "-p", pool.collector]
        archive_classes(lambda: timed(pick))
        picks, peers_cpu = zip(*((timed(pick), timed(pool.command("htcondor", "ap", "status"))[1]) for _ in range(11)))
        report("scheddtop pick, median of 11", statistics.median(wall for wall, _ in picks), "s")
        report("its CPU, against htcondor ap status", statistics.median(cpu for _, cpu in picks) / statistics.median(peers_cpu), "x")
        with Screen("-p", pool.collector) as screen:
            screen.watch(WARM_UP / 2)
            cpu = cpu_seconds(screen.pid)
            idle = screen.watch(30)
            report("CPU at the default delay", 100 * (cpu_seconds(screen.pid) - cpu) / 30, "% of a core")
            report("resident memory", screen.megabytes(), "MB")
            report("output on an idle pool", sum(idle) / 30, "bytes/s")
            with subprocess.Popen([LAB, "load", pool.directory, "ap1", "30"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL):
                report("largest refresh at 80x24 under load", max(screen.watch(30)), "bytes")
            screen.press(b" ")
            screen.watch(0.5)
            report("output while paused", sum(screen.watch(6)) / 6, "bytes/s")


def recorder():
    print("One quiet schedd with a recorder")
    with pool_of(1) as pool:
        directory = Path(pool.directory).parent / "recordings"
        os.environ["SCHEDDTOP_RECORDINGS"] = str(directory)

        def size():
            return sum(file.stat().st_size for file in directory.glob("*.rec"))

        with group([EXECUTABLE, "record", f"{directory}/", "-p", pool.collector]):
            time.sleep(20)
            opening = size()
            time.sleep(300)  # Until each timer has run once, the schedd gains attributes, and its whole ad is written anew.
            before = size()
            time.sleep(300)
            # A segment begins with whole ads, every 90 minutes.
            report("a day's recording, from 5 minutes of it", (288 * (size() - before) + 16 * opening) / 1e6, "MB")
            for command in ("check", "why"):
                ask = [EXECUTABLE, command, "-p", pool.collector]
                archive_classes(lambda: timed(ask))
                report(f"{command} from launch, median of 5", statistics.median(timed(ask)[0] for _ in range(5)), "s")
        del os.environ["SCHEDDTOP_RECORDINGS"]


def why():
    print("Asking why")
    with pool_of(1) as pool:
        ask = [EXECUTABLE, "why", "ap1", "-p", pool.collector]
        os.kill(pool.pids[0], signal.SIGSTOP)
        report("of a stopped schedd, from launch, median of 5", statistics.median(timed(ask)[0] for _ in range(5)), "s")
        os.kill(pool.pids[0], signal.SIGCONT)
        job = ["condor_submit", "executable=/bin/true", "requirements=false", "-file", "/dev/null", "-queue", "1000"]
        for _ in range(100):
            subprocess.run(pool.command(*job, user="labuser1"), capture_output=True, check=True)
        time.sleep(15)
        rounds = []
        for _ in range(5):
            before = pool.cpu()
            rounds.append((timed(ask)[0], pool.cpu() - before))
        report("with 100,000 jobs, from launch, median of 5", statistics.median(wall for wall, _ in rounds), "s")
        report("all the schedd's CPU meanwhile, median of 5", statistics.median(cpu for _, cpu in rounds), "s")


def advertise_slots(pool, count):
    """Copies the lab's one real slot. A tenth are whole partitionable ads, and the rest their dynamic slots, cut short."""
    real = ""
    while not real:
        time.sleep(1)
        real = subprocess.check_output(pool.command("condor_status", "-long"), text=True)
    whole = dict(line.split(" = ", 1) for line in real.strip().splitlines())
    brief = {name: whole[name] for name in ("MyType", "MyAddress", "Arch", "OpSys", "Requirements", "Start", "WithinResourceLimits")}
    chance = random.Random(1)
    with tempfile.NamedTemporaryFile("w") as ads:
        os.chmod(ads.name, 0o644)
        for machine in range(count // 10):
            host = f"node{machine}.lab.test"
            own = {"Machine": f'"{host}"', "Site": f'"site{machine % 12}"', "CudaVersion": 10 + machine % 4}
            sizes = {"TotalSlotCpus": 16, "TotalSlotMemory": 32768 << machine % 3, "TotalSlotDisk": chance.randrange(10**8, 10**9)}
            left = {"Cpus": chance.choice((0, 0, 0, 2)), "Memory": chance.randrange(4096), "Disk": chance.randrange(10**8)}
            slots = [whole | own | sizes | left | {"Name": f'"slot1@{host}"'}]
            claimed = {"DynamicSlot": "true", "State": '"Claimed"', "Activity": '"Busy"', "Cpus": 1, "Memory": 2048}
            slots += [brief | own | claimed | {"Name": f'"slot1_{n}@{host}"'} for n in range(9)]
            for slot in slots:
                print(*(f"{name} = {value}" for name, value in slot.items()), sep="\n", end="\n\n", file=ads)
        ads.flush()
        subprocess.run(pool.command("condor_advertise", "-tcp", "-multiple", "UPDATE_STARTD_AD", ads.name), capture_output=True, check=True)


def submit_shapes(pool, clusters):
    """Each cluster has 5,000 jobs in 100 shapes, and requirements of its own."""
    for cluster in range(clusters):
        wanted = f'Site != "site{cluster % 12}" && CudaVersion >= {10 + cluster % 5} && Machine != "node{cluster}.lab.test"'
        job = ["executable=/bin/true", f"requirements={wanted}", "size=1024 + 1500 * ($(ProcId) % 100)", "request_memory=$INT(size)"]
        subprocess.run(pool.command("condor_submit", *job, "-file", "/dev/null", "-queue", "5000", user="labuser1"), capture_output=True, check=True)


def waiting():
    print("Why jobs wait, beside condor_q -better-analyze")
    for clusters, slots in ((2, 20_000), (20, 200_000)):
        # The negotiator is shown no slot, as no machine stands behind the copies.
        with pool_of(1, "NEGOTIATOR_SLOT_CONSTRAINT = false\nNEGOTIATOR_INTERVAL = 60") as pool:
            collector = int(re.findall(r"\*\* PID = (\d+)", Path(pool.directory, "log/CollectorLog").read_text())[-1])
            advertise_slots(pool, slots)
            submit_shapes(pool, clusters)
            time.sleep(15)
            label = f"{5000 * clusters:,} jobs, {slots:,} slots"
            rounds = []
            for _ in range(3):
                start, schedd, central = time.monotonic(), pool.cpu(), cpu_seconds(collector)
                answer = subprocess.check_output([EXECUTABLE, "why", "ap1", "-p", pool.collector, "--format", "json"])
                rounds.append((time.monotonic() - start, pool.cpu() - schedd, cpu_seconds(collector) - central))
                parts = json.loads(answer)["daemons"][0]["waiting"]
                explained = sum(part["jobs"] for part in parts if part["reason"] not in ("unexplained", "cannot-tell"))
            for what, figures in zip(("why, from launch", "the schedd's own CPU", "the collector's own CPU"), zip(*rounds)):
                report(f"{label}: {what}, median of 3", statistics.median(figures), "s")
            report(f"{label}: jobs with a reason", explained, "")
            one, ten = (timed(pool.command("condor_q", "-better-analyze", *(f"1.{job}" for job in range(jobs))))[0] for jobs in (1, 11))
            report(f"{label}: better-analyze, one job", one, "s")
            report(f"{label}: better-analyze, each further shape", (ten - one) / 10, "s")


def host():
    print("One local schedd among ever more processes, as a share of a core")
    with pool_of(1, "SCHEDD_QUERY_WORKERS = 0") as pool:
        def share(screen):
            screen.watch(10)
            before = thread_seconds(screen.pid, "host")
            screen.watch(30)
            return 100 * (thread_seconds(screen.pid, "host") - before) / 30

        subprocess.run(pool.command("condor_submit", "executable=/bin/true", "hold=true", "-file", "/dev/null", "-queue", "5000", user="labuser1"), capture_output=True, check=True)
        for count in (0, 5_000, 20_000):
            with group(["sh", "-c", f"for _ in $(seq {count}); do sleep 300 & done; echo; wait"]) as sleepers:
                sleepers.stdout.readline()
                time.sleep(30)  # so that the schedd's own averages forget the last load
                with Screen("-p", pool.collector) as screen:
                    report(f"{count:,} more processes, quiet", share(screen), "%")
                    with group(pool.command("timeout", "--foreground", "60", "sh", "-c", "while condor_q -allusers -af JobStatus >/dev/null; do :; done", user="labuser2")):
                        report(f"{count:,} more processes, while a script polls", share(screen), "%")
                        screen.press(b"\x0c", rb"labuser2")  # The figure counts only if the script was found.


@contextlib.contextmanager
def group(command):
    with subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True) as leader:
        try:
            yield leader
        finally:
            os.killpg(leader.pid, signal.SIGTERM)


def thread_seconds(pid, name):
    tasks = Path(f"/proc/{pid}/task").iterdir()
    return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks if (task / "comm").read_text().strip() == name) / 1e9


def peers():
    print("100 schedds, beside the peers")
    with pool_of(100) as pool:
        our_cpu, our_schedd, (sweep, cpu, schedd) = ours(pool, 1, 100, peer=python_loop)
        (our_sweep,) = harness("sweep", pool.collector, "16")
        names = " ".join(f"ap{n}@lab.test" for n in range(1, 101))
        tool = timed(pool.command("sh", "-c", f"for name in {names}; do condor_status -schedd -direct $name -statistics All:2 -long; done"))
        report("Python loop: CPU per poll", 1000 * cpu, "ms")
        report("Python loop: one sweep", sweep, "s")
        report("Python loop: the schedd's CPU per poll", 1000 * schedd, "ms")
        report("condor_status loop: CPU per poll", 10 * tool[1], "ms")
        report("condor_status loop: one sweep", tool[0], "s")
        report("scheddtop: one sweep", our_sweep, "s")
        report("scheddtop: the schedd's CPU per poll", 1000 * our_schedd, "ms")
        report("our CPU per poll, against the Python loop's", our_cpu / cpu, "x")
        report("our sweep, against the Python loop's", our_sweep / sweep, "x")
        report("the schedd's CPU per poll, against the Python loop's", our_schedd / schedd, "x")


def users():
    print("Ten times the usual attributes")
    for extra in (0, 5700):
        names = [f"DIAG_CCSuser{n}_handle_q" for n in range(extra)]
        with tempfile.NamedTemporaryFile("w") as padding, contextlib.ExitStack() as stack:
            print(*(f"{name} = 1.{n}" for n, name in enumerate(names)), "SCHEDD_ATTRS = " + " ".join(names), sep="\n", file=padding, flush=True)
            os.chmod(padding.name, 0o644)
            pool = stack.enter_context(pool_of(20, "include : " + padding.name))
            print(f" with {extra} more attributes")
            ours(pool, 5, 20)  # Any faster, and the padded schedds would take both cores.
    print("5,000 users")
    with pool_of(1) as pool:
        jobs = ["executable=/bin/true", "requirements=false", "accounting_group_user=user$(Process)", "-file", "/dev/null", "-queue", "5000"]
        subprocess.run(pool.command("condor_submit", *jobs, user="labuser1"), capture_output=True, check=True)
        # An anonymous reader gets no user records, so each submitter is listed as a user.
        with Screen("-p", pool.collector, "-d", "2", columns=160, rows=48, _CONDOR_SEC_CLIENT_AUTHENTICATION="NEVER") as screen:
            screen.until(rb"quit")
            screen.press(b"8", rb"of\s*5,?000")
            screen.watch(WARM_UP)
            report_keys("live at -d 2", key_times(screen, 100))
    with tempfile.TemporaryDirectory() as scratch:
        harness("people", scratch + "/people.rec")
        with Screen(scratch + "/people.rec", columns=160, rows=48) as screen:
            screen.until(rb"quit")
            screen.watch(8)
            screen.press(b"8 ")
            screen.watch(WARM_UP / 2)
            report_keys("in a replay with a sample a second", key_times(screen, 100))


def large():
    print("From 50 to 500 schedds")
    with pool_of(500) as pool:
        for watched in (50, 500):
            ours(pool, 5, watched, *[f"--name=ap{n}" for n in range(1, watched + 1) if watched < 500])


def heap():
    print("The heap, with samples made from captured ads")
    for hour, megabytes in zip((1, 6, 12, 24, 30), harness("heap")):
        report(f"heap in use after {hour} h of 100 schedds", megabytes, "MB")
    seconds, megabytes = harness("slots")
    report("summing 200,000 slots", seconds, "s")
    report("heap in use for them", megabytes, "MB")


def day():
    print("A day's recording, made from a captured busy schedd")
    with tempfile.TemporaryDirectory() as scratch:
        report("recording, per sample", harness("record", scratch + "/day.rec")[0], "bytes")
        with Screen(scratch + "/day.rec", columns=120) as screen:
            report("opening a day of 20 schedds", screen.until(rb"job churn"), "s")
            keys = []
            for jump in (b"-7h", b"-9h", b"+11h", b"-13h", b"+5h", b"-2h", b"+9h"):
                screen.press(b"t" + jump)
                screen.watch(0.5)
                keys += [screen.press(b"\r", rb"quit"), *key_times(screen, 4)]
            report_keys("jumps, and the keys after them", keys)
        report("reading all of it, as the background does", timed([EXECUTABLE, scratch + "/day.rec"])[0], "s")
        report("scheddtop report on all of it", timed([EXECUTABLE, "report", scratch + "/day.rec"])[0], "s")


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that the pools are taken down
    parts = {part.__name__: part for part in (small, recorder, why, waiting, host, peers, users, large, heap, day)}
    with tempfile.TemporaryDirectory() as cache:
        os.environ["XDG_CACHE_HOME"] = cache
        for name in sys.argv[1:] or parts:
            parts[name]()
