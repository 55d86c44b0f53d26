"""The Java facet: requests about a plugin's classes, and the threads on which Python answers the plugin's calls."""

import itertools
import json
import threading
import time
import traceback
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from ..gateway.java import Answerer, ClassInfo, Form, Member, MemberKind, Overload, SpyListener
from ..values.errors import LightkeeperError, ServerUnavailableError, SettingsError
from ..values.java import VAULT_DESCRIPTION, VAULT_ECONOMY, vault_format
from ..values.server import ServerErrorSnapshot, Severity
from .protocol import Request, T, java, ticks
from .server_process import ServerProcess, answering
from .state import ServerState

_SERVICE_OWNER = 0
"""Owns what is passed to a service's double, which outlives every scope."""


class _Service:
    """The one double of an interface that plugins hold. The answerer that was registered last speaks for it."""

    def __init__(self, interface: str, constants: Mapping[str, object] | None = None) -> None:
        self.interface = interface
        self.answerers: list[Answerer] = []
        self.is_permanent = constants is not None
        self._constants = {**(VAULT_DESCRIPTION if interface == VAULT_ECONOMY else {}), **(constants or {})}

    def answer(self, method: str, arguments: Form) -> Form:
        for answerer in self.answerers[-1:]:
            return answerer.answer(method, arguments)
        if method in self._constants:
            value = self._constants[method]
            return {"kind": "value", "value": {"float": repr(value)} if isinstance(value, float) else value}
        if (self.interface, method) == (VAULT_ECONOMY, "format"):
            return {"kind": "value", "value": vault_format(float(arguments["values"][0]["float"]))}
        way = "register_economy(economy)" if self.interface == VAULT_ECONOMY else "register_service(double)"
        raise LightkeeperError(
            f"the plugin called {self.interface}.{method}(), which this strict double was not told about.\n"
            f"  Call server.java.{way} in the test, or add {method} to its answers under `services` in the settings."
        )


class LiveJava:
    def __init__(self, state: ServerState, add_error: Callable[[ServerErrorSnapshot], None]) -> None:
        self.run = 0
        self._state = state
        self._add_error = add_error
        self._numbers = itertools.count(1)
        self._answerers: dict[int, Answerer] = {}
        self._spies: dict[int, tuple[SpyListener, dict[str, Any]]] = {}
        self._services: dict[int, _Service] = {}
        self._class_ids: dict[str, int] = {}
        self._classes: dict[int, ClassInfo] = {}
        if state.settings.services and state.runtime.family != "bukkit":
            raise SettingsError("`services` lists Bukkit services, which Minestom does not have. Remove the setting.")
        for entry in state.settings.services:
            self._add_service(_Service(entry.interface, dict(entry.answers)))
        state.event_handlers.set(java.CALLED, self._on_called)
        state.event_handlers.set(java.RETURNED, self._on_returned)
        state.event_handlers.set(java.ASK, self._on_ask)
        state.event_handlers.set(java.FAILURE, lambda event: self._fail(event["message"], event["stack_trace"]))
        state.before_start.append(self._before_start)

    def find_class(self, name: str) -> int | None:
        if name not in self._class_ids and (found := self._request(java.find_class(name=name))) is not None:
            self._class_ids[name] = found
        return self._class_ids.get(name)

    def class_names(self) -> list[str]:
        return self._request(java.class_names())

    def describe(self, class_id: int) -> ClassInfo:
        if class_id not in self._classes:
            described = self._request(java.describe(class_id=class_id))
            members = defaultdict(list)
            for member in described["members"]:
                members[member["name"]].append(Member(**member))
            self._classes[class_id] = ClassInfo(
                described["name"], described["is_exception"], described["is_container"], dict(members)
            )
        return self._classes[class_id]

    def plugin(self, name: str, owner: int) -> Form:
        return self._request(java.plugin(name=name, owner=owner))

    def service(self, class_id: int, owner: int) -> Form:
        return self._request(java.service(class_id=class_id, owner=owner))

    def cast(self, value: Form, class_id: int, owner: int) -> Form:
        return self._request(java.cast(value=value, class_id=class_id, owner=owner))

    def release(self, owner: int) -> None:
        self._if_running(java.release(owner=owner))

    def invoke(
        self,
        class_id: int,
        target: int | None,
        kind: MemberKind,
        name: str,
        arguments: list[Form],
        *,
        private: bool = False,
        by_reference: bool = False,
        barrier: bool = False,
        owner: int,
    ) -> tuple[Form, Form]:
        request = java.invoke(
            class_id=class_id,
            target=target,
            kind=kind,
            name=name,
            arguments=arguments,
            private=private,
            by_reference=by_reference,
            owner=owner,
        )
        waits = barrier and answering.get() is None
        outcome = self._state.request_with_barrier(request) if waits else self._request(request)
        return outcome["value"], outcome["thrown"]

    def spy(
        self,
        listener: SpyListener,
        class_name: str,
        method: str,
        parameters: list[str] | None,
        answer: Form,
        owner: int,
    ) -> list[Overload]:
        handler = next(self._numbers)
        request = java.spy(
            handler=handler, class_name=class_name, method=method, parameters=parameters, answer=answer, owner=owner
        )
        self._answerers[handler] = listener
        self._spies[handler] = listener, dict(request.arguments)
        try:
            return [Overload(each["count"], each["is_static"]) for each in self._request(request)]
        except BaseException:
            del self._answerers[handler], self._spies[handler]
            raise

    def set_answer(self, listener: SpyListener, answer: Form) -> None:
        handler = self._handler_of(listener)
        self._if_running(java.set_answer(handler=handler, answer=answer))
        self._spies[handler][1]["answer"] = answer

    def end_spy(self, listener: SpyListener) -> None:
        handler = self._handler_of(listener)
        try:
            self._if_running(java.end_spy(handler=handler))
        finally:
            del self._answerers[handler], self._spies[handler]

    def receive_calls(self) -> None:
        self._if_running(ticks.now())

    def double(self, answerer: Answerer, class_id: int, owner: int) -> Form:
        handler = next(self._numbers)
        self._answerers[handler] = answerer
        return self._request(java.double(handler=handler, class_id=class_id, owner=owner))

    def register_service(self, interface: str, answerer: Answerer) -> Callable[[], None]:
        known = [handler for handler, service in self._services.items() if service.interface == interface]
        handler = known[0] if known else self._add_service(_Service(interface))
        service = self._services[handler]

        def unregister() -> None:
            service.answerers.remove(answerer)
            if not (service.answerers or service.is_permanent):
                del self._services[handler]
                self._if_running(java.unregister_service(handler=handler))

        service.answerers.append(answerer)
        if not known:
            try:
                self._state.request_with_barrier(self._registration(handler))
            except BaseException:
                del self._services[handler]
                raise
        return unregister

    def _add_service(self, service: _Service) -> int:
        handler = next(self._numbers)
        self._answerers[handler] = self._services[handler] = service
        return handler

    def _registration(self, handler: int) -> Request[None]:
        return java.register_service(handler=handler, interface=self._services[handler].interface, owner=_SERVICE_OWNER)

    def _handler_of(self, listener: SpyListener) -> int:
        return next(handler for handler, (known, _) in self._spies.items() if known is listener)

    def _before_start(self, process: ServerProcess) -> Mapping[str, str]:
        self.run += 1
        self._process = process
        self._class_ids.clear()
        self._classes.clear()
        # A fixed answer may hold references of the last run, so Python is asked for it.
        spies = [
            spy if spy["answer"]["kind"] == "proceed" else spy | {"answer": {"kind": "ask"}}
            for _, spy in self._spies.values()
        ]
        startup = {
            # Half, so that the server is free again well before the test's own request would time out.
            "timeout": process.effective_timeout(self._state.settings.request_timeout / 2),
            "services": [self._registration(handler).arguments for handler in self._services],
            "spies": spies,
        }
        return {"LIGHTKEEPER_AGENT_JAVA": json.dumps(startup)}

    def _request(self, request: Request[T]) -> T:
        """From a Python answer, a request goes to the Java thread that waits for that answer."""
        if (call := answering.get()) is None:
            return self._state.request(request)
        process, number = call
        sent = process.link.send(request.with_fields(answering=number))
        process.reactor.wait(lambda: process.link.ended or sent in process.link.replies, None)
        if sent not in process.link.replies:
            raise ServerUnavailableError("the server went down while a Python answer was using it")
        result: T = process.result_of(process.link.replies.pop(sent))
        return result

    def _if_running(self, request: Request[object]) -> None:
        if self._process.is_running():
            with suppress(ServerUnavailableError):  # failure() reports that.
                self._request(request)

    def _on_called(self, event: java.JavaCalled) -> None:
        if spy := self._spies.get(event["handler"]):
            spy[0].called(event["call"], event["arguments"])

    def _on_returned(self, event: java.JavaReturned) -> None:
        if spy := self._spies.get(event["handler"]):
            spy[0].returned(event["call"], event["value"], event["thrown"])

    def _on_ask(self, event: java.JavaAsk) -> None:
        # A daemon, because an answer that never returns must not keep the tests from ending.
        threading.Thread(target=self._answer, args=(self._process, event), name="lightkeeper-java", daemon=True).start()

    def _answer(self, process: ServerProcess, event: java.JavaAsk) -> None:
        answering.set((process, event["call"]))
        answerer = self._answerers.get(event["handler"])
        try:
            # A stub that ended while this call was on its way leaves it to the method.
            answer = answerer.answer(event["method"], event["arguments"]) if answerer else {"kind": "proceed"}
        except BaseException as error:
            answer = {"kind": "failed", "message": str(error)}
            if process.is_running():
                cause = error.__cause__
                self._fail(str(error), "".join(traceback.format_exception(cause)).splitlines() if cause else ())
        process.link.send(java.return_answer(answer=answer).with_fields(answering=event["call"]))

    def _fail(self, message: str, stack_trace: Sequence[str]) -> None:
        now = int(time.time() * 1000)
        self._add_error(
            ServerErrorSnapshot(Severity.ERROR, message, now, logger_name="lightkeeper", stack_trace=tuple(stack_trace))
        )
