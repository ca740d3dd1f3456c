"""An OpenAI-compatible chat endpoint. Whatever it does costs at most a timeout."""

from __future__ import annotations

import asyncio
import json
import os
import re
from collections.abc import Mapping, Sequence
from concurrent import futures
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from urllib.parse import urlsplit

import openai

from iglu_clarifier.errors import InputError, ModelError, printable
from iglu_clarifier.settings import LLM_KEY

_MAX_BYTES, _MAX_REPLY_CHARS, _MAX_ERROR_CHARS = 2**20, 4000, 200
# Room for a model that reasons first.
_SAMPLING = {"temperature": 0, "max_tokens": 4096}
_REASONING = re.compile(r"^.*</think(?:ing)?>|<think(?:ing)?>.*", re.DOTALL)
# Ollama cuts a prompt to its context or to half of that, and counts only the tokens that are left.
_CONTEXTS, _SLACK, _CHARS_PER_TOKEN = (1024, 2048, 4096, 8192), 8, 4.5


class Endpoint:
    def __init__(self, url: str, model: str) -> None:
        self._url, self._model = url, model
        self._key, self._sampling = os.environ.get(LLM_KEY, "").strip(), dict(_SAMPLING)
        if not re.fullmatch(r"[!-~]*", self._key):
            raise InputError(f"{LLM_KEY} holds a space or a character that no key has")

    def complete(self, messages: Sequence[Mapping[str, str]], timeout: float) -> str:
        """The reply's text, without any reasoning. Raises ModelError, which names the cause."""
        try:
            # On a thread of its own, since the caller's may already run an event loop.
            # It is not waited for, since nothing can cancel the look-up of a host's name.
            thread, asking = ThreadPoolExecutor(1), asyncio.wait_for(self._post(messages), timeout)
            reply = thread.submit(asyncio.run, asking)
            thread.shutdown(wait=False)
            body = reply.result(timeout)
            return self._hidden(_text_of(body, sum(len(each["content"]) for each in messages)))
        except (asyncio.TimeoutError, futures.TimeoutError):
            problem = f"no reply within {timeout:.3g} s"
        except openai.APIStatusError as error:
            problem = f"status {error.status_code}: {error.body or ''}"
        except Exception as error:  # The client, its transport and the reply each have their own.
            problem = str(error.__cause__ or error) or type(error).__name__
        # Raised out here, so that no traceback holds the request's headers.
        raise ModelError(printable(self._hidden(problem)[:_MAX_ERROR_CHARS]))

    def _hidden(self, text: str) -> str:
        """Servers quote a key that they refuse, some of them only its ends."""
        ends = (self._key, self._key[:8], self._key[-4:]) if self._key[11:] else (self._key,)
        for part in filter(None, ends):
            text = text.replace(part, "***")
        return text

    async def _post(self, messages: Any) -> bytes:
        # The client would otherwise take these from OPENAI_ variables.
        headers: Any = dict.fromkeys(("OpenAI-Organization", "OpenAI-Project"), openai.Omit())
        headers["Authorization"] = f"Bearer {self._key or 'none'}"
        is_local = urlsplit(self._url).hostname in ("localhost", "127.0.0.1", "::1")
        transport = openai.DefaultAsyncHttpxClient(follow_redirects=False, trust_env=not is_local)
        async with openai.AsyncOpenAI(
            base_url=self._url, api_key=self._key or "none", max_retries=0, http_client=transport
        ) as client:
            try:
                return await self._read(client, messages, headers)
            except openai.BadRequestError as error:
                if error.param not in self._sampling:
                    raise
            self._sampling = {}  # Hosted reasoning models refuse these.
            return await self._read(client, messages, headers)

    async def _read(self, client: Any, messages: Any, headers: Any) -> bytes:
        body = b""
        async with client.chat.completions.with_streaming_response.create(
            model=self._model, messages=messages, extra_headers=headers, **self._sampling
        ) as response:
            async for chunk in response.iter_bytes():
                if len(body := body + chunk) > _MAX_BYTES:
                    raise ValueError(f"the reply is over the limit of {_MAX_BYTES} bytes")
        return body


def _text_of(body: bytes, prompt_chars: int) -> str:
    try:
        reply = json.loads(body)
        choice, read = reply["choices"][0], (reply.get("usage") or {}).get("prompt_tokens") or 0
        text = _REASONING.sub("", choice["message"].get("content") or "")
        is_cut = any(abs(read - size) <= _SLACK for size in _CONTEXTS)
    except (ValueError, LookupError, TypeError, AttributeError):
        raise ValueError(f"that is no chat completion: {body[:1000]!r}") from None
    if is_cut and read < prompt_chars / _CHARS_PER_TOKEN:
        raise ValueError(f"the server cut the prompt to {read} tokens; give it a context of 16384")
    # The start of a program is often another program.
    if choice.get("finish_reason") == "length" or len(text) > _MAX_REPLY_CHARS:
        text = text[:_MAX_REPLY_CHARS].rpartition("\n")[0]
    if not text.strip():
        raise ValueError("the reply is empty, or was cut off before its first program")
    return text.strip().encode(errors="replace").decode().replace("\0", "")
