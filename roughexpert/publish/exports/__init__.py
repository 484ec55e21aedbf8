"""The built-in export formats, offered through the same hook as any other plugin's."""

from roughexpert.plugin import Exporter, hookimpl
from roughexpert.publish.exports.clips import Clips
from roughexpert.publish.exports.markdown import Markdown
from roughexpert.publish.exports.sql import Sql
from roughexpert.publish.exports.value_table import ValueTable
from roughexpert.publish.exports.xlsx import Xlsx


@hookimpl
def roughexpert_exporters() -> list[Exporter]:
    return [Markdown(), ValueTable(), Sql(), Clips(), Xlsx()]
