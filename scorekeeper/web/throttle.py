"""Limits how often one IP address may do costly things or guess codes, in each process."""

from flask import abort, current_app, request

from scorekeeper.limits import RATES


def throttle(kind: str, *, count: bool = True) -> None:
    """Counts one use of `kind` by this IP address, and aborts with 429 past its `RATES` limit.

    With `count=False`, the limit is checked but this call is not counted.
    """
    if current_app.config["SETTINGS"].in_phone:
        return
    from limits import parse, storage, strategies

    if "throttle" not in current_app.extensions:
        new = strategies.MovingWindowRateLimiter(storage.MemoryStorage())
        current_app.extensions.setdefault("throttle", new)
    limiter = current_app.extensions["throttle"]
    within = limiter.hit if count else limiter.test
    if not within(parse(RATES[kind]), kind, request.remote_addr or ""):
        abort(429, f"Too many {kind.replace('pdfs', 'PDFs')} from this address. Try again later.")
