"""Knowledge bases for other people and programs: answers, exports, the workbook, the report and the server."""
