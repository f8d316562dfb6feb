"""Adding children from a class list: the teacher sees what was read, and puts it right first.

The list travels in the form from one showing to the next, so none of it is stored until the end.
"""

import csv
import io
from collections.abc import Mapping, Sequence

from itsdangerous import BadData, URLSafeSerializer
from starlette.responses import Response

from pbem.club.groups import importing
from pbem.club.groups.class_list import (
    LONGEST_NAME,
    MOST_NAMES,
    Entry,
    Pupil,
    pupils_of,
    read_entries,
)
from pbem.club.groups.columns import Choices, Layout, find_header, find_layout
from pbem.club.groups.rows import BadList, Row
from pbem.errors import Refusal
from pbem.store.groups import Group, Member
from pbem.web.pages import slips
from pbem.web.pages.classes import own_group
from pbem.web.refusals import FieldError
from pbem.web.rendering import go_to, page
from pbem.web.visit import Visit, number_in
from pbem.workers.spreadsheets import sheets_of

Sheets = dict[str, list[Row]]

_MOST_ROWS, _MOST_COLUMNS, _ROWS_SHOWN = 2 * MOST_NAMES, 60, 5


def form(visit: Visit, problem: Refusal | None = None) -> Response:
    group = own_group(visit)
    title = f"Add children to {group.name}"
    return page(visit, "class_list", title, problem, group=group)


def act(visit: Visit) -> Response:
    group = own_group(visit)
    try:
        sheets = _carried(visit) if visit.field("list") else _given(visit)
    except Refusal as error:
        return form(visit, error)
    return _preview(visit, group, sheets)


def _signer(visit: Visit) -> URLSafeSerializer:
    return URLSafeSerializer(visit.form_key, salt="class list")


def _given(visit: Visit) -> Sheets:
    content = b"".join(visit.files[:1])
    if content and visit.field("pasted"):
        raise FieldError("pasted", "Give either a file or pasted names, but not both.")
    if not (sheets := sheets_of(content or visit.field("pasted").encode())):
        raise FieldError("pasted", "Choose a file of up to 2 MB with names in it, or paste them.")
    if sum(map(len, sheets.values())) > _MOST_ROWS:
        raise BadList(f"The file has over {_MOST_ROWS:,} rows. Save this class's list by itself.")
    return {name: [*map(_trimmed, rows)] for name, rows in sheets.items()}


def _trimmed(row: Row) -> Row:
    return row._replace(cells=[text[: 5 * LONGEST_NAME] for text in row.cells[:_MOST_COLUMNS]])


def _carried(visit: Visit) -> Sheets:
    try:
        sheets = _signer(visit).loads(visit.field("list"))
    except BadData:
        raise BadList("The list was lost on its way. Choose the file again.") from None
    return {name: [Row(*row) for row in rows] for name, rows in sheets.items()}


def _sheet(visit: Visit, sheets: Sheets) -> str:
    if (named := visit.fields.get("sheet")) in sheets:
        return named
    return max(sheets, key=lambda name: bool(find_header(sheets[name])))


def _choices(visit: Visit, sheet: str) -> Choices:
    """What was chosen for one sheet says nothing about another."""
    if visit.fields.get("shown_sheet") != sheet or not visit.field("list"):
        return Choices()
    names, addresses = (
        [column for column in visit.fields.getlist(field) if number_in(column)]
        for field in ("names", "addresses")
    )
    has_heading = {"yes": True, "no": False}.get(visit.field("heading"))
    return Choices(list(dict.fromkeys(names)), addresses, has_heading)


def _as_ticked(visit: Visit, layout: Layout, choices: Choices) -> list[Entry]:
    """A tick that the teacher has not touched follows the columns that they choose."""
    entries = read_entries(layout, choices)
    if choices == Choices():
        return entries
    ticked = set(map(number_in, visit.fields.getlist("rows")))
    offered = set(map(number_in, visit.field("offered").split()))
    usual = {entry.row.number for entry in entries if not entry.absence}
    rows = {number for number in ticked | (usual - offered) if number}
    chosen = {it.row.number: it for it in read_entries(layout, choices._replace(rows=rows))}
    changed = rows ^ usual  # the others keep their reason for being left out
    return [chosen[each.row.number] if each.row.number in changed else each for each in entries]


def _as_text(pupils: Sequence[Pupil]) -> str:
    """For the command, in a form that leaves no doubt."""
    writer = csv.writer(text := io.StringIO(), delimiter="\t", quoting=csv.QUOTE_ALL)
    writer.writerow(["Name", "Legal name", "Email", "Role"])
    for pupil in pupils:
        writer.writerow([pupil.name, pupil.legal_name, " ".join(pupil.addresses), "pupil"])
    return text.getvalue()


def _preview(visit: Visit, group: Group, sheets: Sheets) -> Response:
    sheet = _sheet(visit, sheets)
    choices, problem = _choices(visit, sheet), None
    layout = find_layout(sheets[sheet], choices)
    entries = _as_ticked(visit, layout, choices) if layout.names else []
    reading = repr((sheet, layout.names, layout.addresses, layout.header and layout.header.number))
    known: Mapping[int, Member] = {}
    try:
        pupils = pupils_of(entries)
        known = importing.plan(visit.club, group.name, pupils).known
        is_as_shown = visit.field("reading") == reading and not layout.doubts
        if visit.field("add") and is_as_shown:
            return _add(visit, group, pupils)
    except Refusal as error:
        problem = error if visit.field("add") else None
    return page(
        visit,
        "class_list_preview",
        f"Add children to {group.name}",
        problem,
        group=group,
        carried=_signer(visit).dumps(sheets),
        sheets=list(sheets),
        sheet=sheet,
        first_rows=[*filter(None, [layout.header]), *layout.body[:_ROWS_SHOWN]],
        width=max(len(row.cells) for row in sheets[sheet]),
        layout=layout,
        is_heading_unsure=any(doubt.is_about_heading for doubt in layout.doubts),
        entries=[entry for entry in entries if entry.pupil or entry.problem],
        known=known,
        reading=reading,
        has_changed=bool(visit.field("add")) and not problem,
    )


def _add(visit: Visit, group: Group, pupils: Sequence[Pupil]) -> Response:
    reply = visit.do("group import", values={"GROUP": group.name}, body=_as_text(pupils))
    assert reply.data
    said = reply.data["notes"][0]
    if not reply.data["players"]:
        return go_to(visit, f"/groups/{group.name}", said)
    return slips.go_to_new(visit, group, reply.data["players"], said)
