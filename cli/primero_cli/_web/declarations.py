"""Writes the routes' requests and replies for TypeScript, so that it can check the scripts.

`python -m primero_cli._web.declarations` writes the file.
"""

import json
from functools import partial
from pathlib import Path

import msgspec
from msgspec import inspect

from primero_cli._web.desk import Download
from primero_cli._web.pocket.phone import PHONE_ROUTES, SavedFile
from primero_cli._web.routes import ROUTES
from primero_cli._web.server.querying import SQL_ROUTES

FILE = Path(__file__).parent / "scripts/types/routes.d.ts"
_PLAIN: dict[type, str] = {
    inspect.BoolType: "boolean",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
    inspect.DateType: "string",
    inspect.DateTimeType: "string",
    inspect.NoneType: "null",
}


class _Declarations:
    def __init__(self) -> None:
        self.structs: dict[str, str] = {}

    def name_of(self, kind: inspect.Type, is_reply: bool) -> str:
        """Writes a type, and declares each Struct in it."""
        inner = partial(self.name_of, is_reply=is_reply)
        match kind:
            case inspect.UnionType(types=types):
                return " | ".join(map(inner, types))
            case inspect.LiteralType(values=values):
                return " | ".join(map(json.dumps, values))
            case inspect.CollectionType(item_type=item):
                return f"Array<{inner(item)}>"
            case inspect.TupleType(item_types=items):
                return f"[{', '.join(map(inner, items))}]"
            case inspect.DictType(value_type=value):
                return f"Record<string, {inner(value)}>"
            case inspect.StructType():
                return self._declared(kind, is_reply)
        return _PLAIN[type(kind)]

    def _declared(self, kind: inspect.StructType, is_reply: bool) -> str:
        name = kind.cls.__name__
        if name in self.structs:
            return name
        self.structs[name] = ""  # It may hold itself.
        types = [self.name_of(field.type, is_reply) for field in kind.fields]
        if kind.array_like:
            self.structs[name] = f"export type {name} = [{', '.join(types)}];\n"
            return name
        lines = [
            f"  {field.encode_name}{'?' * _may_be_left_out(field, kind, is_reply)}: {written};\n"
            for field, written in zip(kind.fields, types, strict=True)
        ]
        self.structs[name] = f"export interface {name} {{\n{''.join(lines)}}}\n"
        return name


def _may_be_left_out(field: inspect.Field, kind: inspect.StructType, is_reply: bool) -> bool:
    has_no_default = field.default is field.default_factory is msgspec.NODEFAULT
    is_omitted = not is_reply or kind.cls.__struct_config__.omit_defaults or has_no_default
    return not field.required and is_omitted


def declarations() -> str:
    found, requests, replies = _Declarations(), [], []
    for name, route in (ROUTES | SQL_ROUTES | PHONE_ROUTES).items():
        request, reply = route.types()
        sent = found.name_of(inspect.type_info(request), is_reply=False)
        given = found.name_of(
            inspect.type_info(SavedFile if reply is Download else reply), is_reply=True
        )
        parts = {
            "address": f"[parameters?: Address<{sent}>]",
            "json": f"[parameters: Record<string, never>, body: {sent}]",
            "upload": f"[parameters: Address<{sent}>, body: Blob]",
        }
        requests.append(f'  "{name}": {parts[route.sent]};\n')
        replies.append(f'  "{name}": {given};\n')
    return "\n".join(
        [
            "// Generated from the Structs of the routes by `make schemas`.\n",
            "export type Address<T> =\n"
            "  { [K in keyof T]?: string | number } | Array<[keyof T, string | number]>;\n",
            f"export interface Requests {{\n{''.join(requests)}}}\n",
            f"export interface Replies {{\n{''.join(replies)}}}\n",
            *found.structs.values(),
        ]
    )


if __name__ == "__main__":
    FILE.write_text(declarations(), encoding="utf-8", newline="\n")
