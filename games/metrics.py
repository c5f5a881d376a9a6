"""What live play counts for Prometheus. No label says who, or at which school."""

from prometheus_client import Counter, Gauge, Histogram

SOCKETS = Gauge("feelroom_sockets", "Open WebSockets.", ["screen"], multiprocess_mode="livesum")
MOVES = Counter("feelroom_moves", "Pupils' moves that were saved.")
FAILED_TAPS = Counter("feelroom_failed_taps", "Taps that met an error on the server.")
MOVE_LATENCY = Histogram(
    "feelroom_move_latency_seconds",
    "From a tap's arrival until it is saved or refused.",
    buckets=(0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10),
)
