"""Serve Python functions as entrobench plugins. Needs grpcio and protobuf, on a Unix system.

    entrobench.serve(entrobench.Encoder("zlib", zlib.compress, zlib.decompress))
"""

import concurrent.futures
import contextlib
import dataclasses
import gc
import importlib.metadata
import os
import pathlib
import platform
import resource
import signal
import sys
import time
from collections.abc import Callable, Sequence

import grpc
import plugin_pb2 as wire


class Skip(Exception):
    """Raise it to make a cell skipped, not failed."""


def Int(name, default, lo, hi, doc=""):
    """Declare a whole number, which users can sweep. Functions get it as a keyword argument."""
    return wire.Param(name=name, type="int", default=str(default), min=lo, max=hi, doc=doc)


def Float(name, default, lo, hi, doc=""):
    """Declare a real number."""
    return wire.Param(name=name, type="float", default=str(default), min=lo, max=hi, doc=doc)


def Text(name, default, doc=""):
    """Declare a text."""
    return wire.Param(name=name, type="text", default=default, doc=doc)


@dataclasses.dataclass
class Encoder:
    """encode(data, **params) and decode(stream, **params) take bytes and return bytes."""

    name: str
    encode: Callable
    decode: Callable
    params: Sequence = ()
    doc: str = ""
    version: str = ""


@dataclasses.dataclass
class Estimator:
    """estimate(data, **params) takes bytes and returns bits per byte, or that and a dict of named figures."""

    name: str
    estimate: Callable
    params: Sequence = ()
    doc: str = ""
    version: str = ""
    bound: bool = False  # the figure is the length of a real code


def _path(name):
    return pathlib.Path(os.fsdecode(name))


def _number(data, at):
    """Return the LEB128 number at that place, and the place after it."""
    number = shift = 0
    while shift == 0 or data[at - 1] & 128:
        number, shift, at = number | (data[at] & 127) << shift, shift + 7, at + 1
    return number, at


def _blocks(name, direction, block_size, cuts):
    data = _path(name).read_bytes()
    if not block_size and not cuts:
        return [data]
    if direction == wire.ENCODE and not cuts:
        return [data[at : at + block_size] for at in range(0, len(data), block_size)]
    blocks, at, cut = [], 0, 0
    lengths = _path(cuts).read_bytes() if direction == wire.ENCODE else None
    while at < len(data):
        if lengths:
            size, cut = _number(lengths, cut)
        else:
            size, at = _number(data, at)
        blocks.append(data[at : at + size])
        at += size
    return blocks


def _varint(n):
    return bytes([n]) if n < 128 else bytes([n & 127 | 128]) + _varint(n >> 7)


def _libraries():
    found = {"python": platform.python_version()}
    for module, packages in importlib.metadata.packages_distributions().items():
        if module in sys.modules:
            found.update((package, importlib.metadata.version(package)) for package in packages)
    return found


def _joined(outputs, direction, framed):
    if direction == wire.ENCODE and framed:
        outputs = [_varint(len(output)) + output for output in outputs]
    return b"".join(outputs)


def _memory():
    """Return the kernel's figures for this process in bytes, by name. Only Linux has them."""
    lines = [line.split() for line in pathlib.Path("/proc/self/status").read_text().splitlines()]
    figures = {words[0].rstrip(":"): 1024 * int(words[1]) for words in lines if words[-1] == "kB"}
    return figures | {"children": 1024 * resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss}


def _watch_memory():
    """Reset the peak, and return the figures to measure it from, or None."""
    try:
        pathlib.Path("/proc/self/clear_refs").write_text("5")
    except OSError:
        return None
    return _memory()


def _peak_since(start):
    now = _memory()
    rise = now["VmHWM"] - start["VmRSS"] - (now["RssFile"] - start["RssFile"])
    # Linux starts a child's figure at its parent's, so only a clearly higher one says anything.
    if now["children"] > max(start["children"], now["VmHWM"] * 9 / 8):
        rise += now["children"]
    return rise


def _waited():
    """Return the nanoseconds for which this thread has waited for a core. Only Linux tells."""
    try:
        return int(pathlib.Path("/proc/thread-self/schedstat").read_text().split()[1])
    except OSError:
        return 0


def _has_had_children():
    """A child may do the coder's work on the same core, so that a wait for the core is the coder's own cost."""
    try:
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except ChildProcessError:
        return resource.getrusage(resource.RUSAGE_CHILDREN).ru_minflt > 0
    return True


@contextlib.contextmanager
def _costs(reply):
    """Put into the reply what the enclosed calls cost besides their time."""
    waited, cpu = _waited(), time.process_time_ns()
    yield
    reply.values["cpu-ns/op"] = time.process_time_ns() - cpu
    if sys.platform == "linux" and not _has_had_children():
        reply.values["waited-ns/op"] = _waited() - waited


def _filtered(encoder, chain):
    """Return the encoder behind filters, which numpy does as the Go package sdk/filter would."""
    try:
        import entrobench_filters
    except ModuleNotFoundError as missing:
        raise RuntimeError(f"filter= needs {missing.name}") from None
    return dataclasses.replace(encoder, **entrobench_filters.around(encoder, chain))


class _Service:
    """Has a method for each call in plugin.proto, but for Count, Train and Profile."""

    def __init__(self, plugins):
        self.plugins = {(p.name, isinstance(p, Estimator)): p for p in plugins}
        self.load = self.opened_at = self.held = None

    def Describe(self, _):
        offers = [
            wire.Offer(name=name, estimator=estimator, doc=p.doc, version=p.version, params=p.params)
            for (name, estimator), p in self.plugins.items()
        ]
        return wire.Description(offers=offers, libraries=_libraries(), cuts=True, filters=True)

    def Open(self, request):
        self.opened_at = (self.load or request.timed) and _watch_memory()
        self.plugin = self.plugins[request.name, request.estimator]
        types = {"int": int, "float": float}
        self.params = {p.name: types.get(p.type, str)(request.params[p.name]) for p in self.plugin.params}
        if request.filter:
            self.plugin = _filtered(self.plugin, request.filter)
        named = f"{self.plugin.name} {self.plugin.version}".strip()
        return wire.OpenReply(implementation=f"{named} on Python {platform.python_version()}")

    def _coder(self, direction):
        return self.plugin.encode if direction == wire.ENCODE else self.plugin.decode

    def Code(self, request):
        code, blocks = self._coder(request.direction), _blocks(request.input, request.direction, request.block_size, request.cuts)
        # Decode the last block first, so that one that leans on an earlier block fails.
        step = 1 if request.direction == wire.ENCODE else -1
        reply = wire.TimeReply()
        with _costs(reply):
            start = time.perf_counter_ns()
            outputs = [bytes(code(block, **self.params)) for block in blocks[::step]][::step]
            nanos = max(1, time.perf_counter_ns() - start)
        reply.files.add(calls=1, nanos=nanos, best_nanos=nanos)
        if self.opened_at:
            reply.values["peak-bytes"] = max(0, _peak_since(self.opened_at) - sum(map(len, blocks + outputs)))
        _path(request.output).write_bytes(request.prefix + _joined(outputs, request.direction, request.block_size or request.cuts))
        return reply

    def Load(self, request):
        self.load = request
        self.files = [_blocks(f.input, request.direction, request.block_size, f.cuts) for f in request.files]
        self.last = [b""] * len(self.files)
        return wire.Empty()

    def _passes(self, nanos, passes):
        code, params, clock = self._coder(self.load.direction), self.params, time.perf_counter_ns
        times, end = [[] for _ in self.files], clock() + nanos
        while len(times[0]) < passes or clock() < end:
            for i, blocks in enumerate(self.files):
                start = clock()
                for block in blocks:
                    output = code(block, **params)
                times[i].append(clock() - start)
                self.last[i] = output
        return times

    def Time(self, request):
        self._passes(0 if request.warmup_passes else request.warmup_nanos, request.warmup_passes)
        reply = wire.TimeReply()
        with _costs(reply):
            times = self._passes(request.min_nanos, request.min_passes)
        if self.opened_at:
            reply.values["peak-bytes"] = _peak_since(self.opened_at)
            self.opened_at = None
        if request.weigh and sys.platform == "linux":
            gc.collect()
            now = _memory()["RssAnon"]
            if self.held:
                reply.values["kept-bytes"] = now - self.held
            self.held = self.held or now
        for i, own in enumerate(times):
            differs = request.compare and self._differs(self.load.files[i], self.files[i], self.last[i])
            reply.files.add(calls=len(own), nanos=sum(own), best_nanos=min(own, default=0), differs=differs)
        return reply

    def _differs(self, f, blocks, last):
        """Compare the latest output, and that of up to 64 other blocks, with what they gave before."""
        direction, block_size = self.load.direction, self.load.block_size
        expected = _blocks(f.expected, wire.DECODE if direction == wire.ENCODE else wire.ENCODE, block_size, f.cuts)
        actual = expected[:-1] + [bytes(last)]
        for i in range(0, len(blocks) - 1, len(blocks) // 64 + 1):
            actual[i] = bytes(self._coder(direction)(blocks[i], **self.params))
        if actual != expected and f.actual:
            _path(f.actual).write_bytes(_joined(actual, direction, block_size or f.cuts))
        return actual != expected

    def Estimate(self, request):
        if request.symbol_kind != "byte":
            raise Skip("a Python estimator takes bytes only")
        data, start = _path(request.input).read_bytes(), time.perf_counter_ns()
        result = self.plugin.estimate(data, **self.params)
        rate, values = result if isinstance(result, tuple) else (result, {})
        return wire.EstimateReply(bits_per_symbol=rate, values=values, bound=self.plugin.bound, nanos=time.perf_counter_ns() - start)


def _handler(method, request_type):
    def handle(request, context):
        try:
            return method(request)
        except Skip as reason:
            context.abort(grpc.StatusCode.FAILED_PRECONDITION, str(reason))
        except Exception as error:
            context.abort(grpc.StatusCode.UNKNOWN, f"{type(error).__name__}: {error}")

    return grpc.unary_unary_rpc_method_handler(handle, request_type.FromString, lambda reply: reply.SerializeToString())


def serve(*plugins):
    """Offer the plugins to the host until it ends the process."""
    if os.environ.pop("ENTROBENCH_PLUGIN", "") != "bits-per-symbol":
        sys.exit(f"This is an entrobench plugin. Run it with: entrobench run -p {os.path.abspath(sys.argv[0])}")
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    service, described = _Service(plugins), wire.DESCRIPTOR.services_by_name["Plugin"]
    handlers = {
        m.name: _handler(getattr(service, m.name), getattr(wire, m.input_type.name))
        for m in described.methods
        if hasattr(service, m.name)
    }
    server = grpc.server(concurrent.futures.ThreadPoolExecutor(1), [grpc.method_handlers_generic_handler(described.full_name, handlers)])
    socket = os.path.join(os.environ["PLUGIN_UNIX_SOCKET_DIR"], "python")
    server.add_insecure_port("unix:" + socket)
    server.start()
    print(f"1|1|unix|{socket}|grpc", flush=True)
    server.wait_for_termination()
