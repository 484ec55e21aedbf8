"""The consultation page in a real browser, against the real command."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

import markup_kb
import roughexpert as rx
from roughexpert.knowledge.wording import share

EXAMPLES = Path(__file__).parents[2] / "knowledge_bases"
PUMP = (EXAMPLES / "pump" / "kb.yaml").read_text("utf-8")
VIBRATION, SUCTION = "What is the overall vibration (RMS)?", "How much head is there above what the pump needs?"
HEAT, LOOK, PHASE = "How hot is the oil?", "How does the oil look?", "How is the phase of the vibration?"
SIZES = """
format: 2
decision: finding
attributes:
  worst_area: {type: number, unit: mm², range: [185, 900], limits: [0, null]}
  finding: {type: category}
rules:
  - {if: {worst_area: {above: 700}}, then: {finding: malignant}, support: 45, confidence: 0.9}
  - {if: {}, then: {finding: benign}}
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "kb.yaml"


@pytest.fixture
def start(path, serve):
    """Serves a knowledge base and opens its page. Gives the server's process."""

    def open_page(page, source=PUMP):
        path.write_text(source, "utf-8")
        process, address = serve(path)
        page.goto(address)
        return process

    return open_page


def asked(page, prompt):
    expect(page.locator("#prompt")).to_have_text(prompt)
    expect(page.locator("main")).to_have_attribute("aria-busy", "false")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def enter(page, prompt, number):
    asked(page, prompt)
    page.locator("#stage input").fill(number)
    page.keyboard.press("Enter")


def choose(page, prompt, choice):
    asked(page, prompt)
    page.locator("#stage").get_by_role("button", name=re.compile(f"^{re.escape(choice)}")).click()


def volunteer(page, attribute):
    page.select_option("#others", attribute)
    press(page, "Go")


def answers(page):
    return page.locator("#answers li strong, #answers li em")


def worn_bearing(page):
    enter(page, VIBRATION, "3.6")
    enter(page, SUCTION, "2.8")
    enter(page, HEAT, "86")
    asked(page, "Fault: bearing")


def test_a_whole_consultation_by_keyboard(page, start):
    start(page)
    for prompt, number in ((VIBRATION, "7,8"), (SUCTION, "2.5 m"), (HEAT, "64")):
        asked(page, prompt)
        page.keyboard.type(number)
        page.keyboard.press("Enter")
    for prompt, digit in ((LOOK, "1"), (PHASE, "2")):
        asked(page, prompt)
        expect(page.locator("#stage .choices button").first).to_be_enabled()
        page.keyboard.press(digit)
    asked(page, "Fault: misalignment")
    expect(page.locator("#prompt")).to_be_focused()
    expect(answers(page)).to_have_text(["7.8 mm/s", "2.5 m", "64 °C", "clear", "unstable"])
    page.get_by_role("button", name="Change Vibration").press("Enter")
    expect(page.locator("#stage input")).to_have_value("7.8")
    page.keyboard.press("Escape")
    asked(page, "Fault: misalignment")


def test_an_implausible_number_is_queried_as_it_is_typed_and_marked_if_it_is_kept(phone, start):
    start(phone, SIZES)
    asked(phone, "Worst area?")
    phone.keyboard.type("7582")
    expect(phone.locator("#query")).to_contain_text("Worst area is 7582 mm², outside the range of the past cases")
    expect(phone.locator("#query")).to_be_in_viewport(ratio=1)
    press(phone, "I meant 758.2 mm²")
    asked(phone, "Finding: malignant")

    press(phone, "Change Worst area")
    enter(phone, "Worst area?", "-5")
    expect(phone.locator("#query")).to_contain_text("below its limit of 0 mm²")
    expect(answers(phone)).to_have_text(["758.2 mm²"])
    press(phone, "Keep it")
    asked(phone, "Finding: benign")
    expect(phone.locator("#stage .doubtful .notice")).to_be_in_viewport(ratio=1)
    expect(phone.locator("#answers .queried")).to_contain_text("Worst area is -5 mm²")


def test_a_number_ten_times_too_small_is_queried_against_the_past_cases(phone, path, serve):
    size = np.random.default_rng(0).uniform(400, 900, 300).round()  # simulated
    rx.mine(pd.DataFrame({"size": size, "finding": np.where(size > 700, "malignant", "benign")})).save(path)
    phone.goto(serve(path)[1])
    enter(phone, "Size?", "80")
    expect(phone.locator("#query button")).to_have_text(["I meant 800"])
    press(phone, "Keep it")
    asked(phone, "Finding: benign")
    expect(phone.locator("#stage .doubtful")).to_contain_text("It hangs on a value that may be wrong.")
    expect(phone.locator("#answers .queried")).to_contain_text("Size is 80, outside the range of the past cases")


def test_a_number_is_read_by_the_browsers_language_or_asked_about(new_page, start):
    page = new_page(locale="en-GB")
    start(page)
    enter(page, VIBRATION, "loud")
    expect(page.locator("#query")).to_contain_text("Type a number such as 4.5 or 1200, in mm/s.")
    enter(page, VIBRATION, "2,914")
    expect(page.locator("#query button")).to_have_text(["2.914, with decimals", "2914, a whole number"])
    press(page, "2.914, with decimals")
    expect(answers(page)).to_have_text(["2.914 mm/s"])

    german = new_page(locale="de-DE")
    german.goto(page.url)
    enter(german, VIBRATION, "2,914")
    expect(answers(german)).to_have_text(["2.914 mm/s"])
    press(german, "Change Vibration")
    expect(german.locator("#stage input")).to_have_value("2,914")

    read = "all => import('./consultation/numbers.js').then(({readings}) => all.map((text) => readings(text, '°C')))"
    both = {"0,914": [0.914], "1,234.5": [1234.5], "1.234,5": [1234.5], "1 200": [1200], "1,234,567": [1234567]}
    both |= {
        "−５": [-5],
        "86 °c": [86],
        "<0,5": ["<0.5"],
        ".5": [0.5],
        "1e3": [1000],
        "1.2.3": [],
        "0x10": [],
        "1 2": [],
    }
    assert page.evaluate(read, [*both, "2.914"]) == [*both.values(), [2.914]]
    assert german.evaluate(read, [*both, "2.914"]) == [*both.values(), [2.914, 2914]]


def test_a_record_is_printed_downloaded_and_reopened(page, new_page, start, path, tmp_path):
    start(page)
    enter(page, VIBRATION, "3.6")
    choose(page, SUCTION, "Don’t know")
    enter(page, HEAT, "86")
    asked(page, "Fault: bearing")
    page.fill("#name", "P-103 <b>")
    version = page.request.get(f"{page.url}health").json()["version"]
    expected = ["P-103 <b>", f"kb.yaml, version {version}", "Don’t know", "might change it:\n\nSuction margin"]
    expected += [
        "Oil temperature: 86 °C",
        "confidence 85%",
        "Change the oil",
        "Not asked: Phase, Oil",
    ]
    expect(page.locator("#edition")).to_contain_text(version)
    page.emulate_media(media="print")
    printed = page.inner_text("body")
    assert [words for words in expected if words not in printed] == []
    assert re.search(r"Last answer\s+\w+ \d+, 20\d\d", printed)
    expect(page.get_by_role("button")).to_have_count(0)
    page.emulate_media(media="screen")

    with page.expect_download() as download:
        press(page, "Download")
    download.value.save_as(record := tmp_path / "record.html")
    other = new_page()
    other.goto(record.as_uri())
    assert other.inner_text("body") == printed

    path.write_text(PUMP.replace("at_least: 80", "at_least: 90"), "utf-8")
    expect(page.locator("#changed")).to_be_visible()
    other.goto(page.url)
    press(other, "Cases")
    other.set_input_files("#file", path)
    expect(other.locator("#unreadable")).to_contain_text("kb.yaml is not a record")
    other.set_input_files("#file", record)
    expect(other.locator("#name")).to_have_value("P-103 <b>")
    expect(answers(other)).to_have_text(["3.6 mm/s", "Don’t know", "86 °C"])
    expect(other.locator("#changed")).to_contain_text(
        "The diagnosis was “Fault: bearing (0% at worst)”, and is open again."
    )


def test_back_gives_the_previous_question_and_a_new_case_can_be_undone(page, start):
    start(page)
    worn_bearing(page)
    page.go_back()
    asked(page, HEAT)
    expect(page.locator("#stage input")).to_have_value("86")
    press(page, "← Previous question")
    asked(page, SUCTION)
    page.go_forward()
    asked(page, "Fault: bearing")
    for undo in (lambda: press(page, "Undo"), page.go_back):
        press(page, "New case")
        asked(page, VIBRATION)
        expect(answers(page)).to_have_count(0)
        undo()
        asked(page, "Fault: bearing")
        expect(answers(page)).to_have_count(3)


def test_answers_are_kept_in_the_browser_until_they_are_cleared(page, start):
    start(page)
    address = page.url
    enter(page, VIBRATION, "3.6")
    asked(page, SUCTION)
    page.route("**/*", lambda route: route.abort())
    with pytest.raises(Exception, match="ERR_FAILED"):
        page.reload()
    page.wait_for_function("location.protocol === 'chrome-error:'")
    page.unroute("**/*")
    page.goto(address)
    asked(page, SUCTION)

    tab = page.context.new_page()
    tab.goto(address)
    asked(tab, VIBRATION)
    press(tab, "Go on with it")
    asked(tab, SUCTION)
    for name in ("Cases", "Clear all", "Delete 1 case for good"):
        press(tab, name)
    expect(tab.locator("#kept")).to_have_text("There are none.")
    asked(tab, VIBRATION)
    asked(page, VIBRATION)
    assert tab.evaluate("localStorage.length") == 0


def test_an_edit_keeps_the_answers_and_says_what_changed(page, start, path):
    start(page)
    enter(page, VIBRATION, "3.6")
    asked(page, SUCTION)
    page.keyboard.type("2.")
    path.write_text(PUMP.replace("  - id: no-margin\n", "  - id: no-margin\n    enabled: false\n"), "utf-8")
    expect(page.locator("#changed")).to_contain_text("1 rule switched off (no-margin).")
    asked(page, SUCTION)
    page.keyboard.type("8")
    page.keyboard.press("Enter")
    enter(page, HEAT, "86")
    asked(page, "Fault: bearing")

    path.write_text(PUMP.split("  - id: spoilt-oil")[0], "utf-8")  # half a file, and a valid one
    expect(page.locator("#changed")).to_contain_text("13 rules removed")
    expect(page.locator("#changed")).to_contain_text("was “Fault: bearing (68.8%)”, and is now “Fault: none”")
    expect(page.locator("#changed")).to_be_in_viewport()
    expect(page.locator("#answers li").first).to_contain_text("the present rules do not use it")
    path.write_text(PUMP.replace("phase: unstable", "phase: unstabel"), "utf-8")
    expect(page.locator("#stale")).to_contain_text("kb.yaml, line")
    path.write_text(PUMP, "utf-8")
    asked(page, "Fault: bearing")
    expect(answers(page)).to_have_text(["3.6 mm/s", "2.8 m", "86 °C"])
    expect(page.locator("#stale")).to_be_hidden()


def test_a_double_tap_gives_one_answer(page, start):
    page.clock.install()
    start(page)
    enter(page, VIBRATION, "5")
    enter(page, SUCTION, "3")
    enter(page, HEAT, "60")
    asked(page, LOOK)
    first = page.locator("#stage .choices button").first
    expect(first).to_be_enabled()
    box = first.bounding_box()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 10)
    page.mouse.click(box["x"] + 20, box["y"] + 20)
    asked(page, PHASE)
    page.clock.run_for(250)
    page.mouse.click(box["x"] + 20, box["y"] + 20)
    page.clock.resume()
    expect(first).to_be_enabled()
    asked(page, PHASE)
    expect(answers(page)).to_have_count(4)


def test_a_blank_is_offered_and_explained_only_where_a_rule_needs_it(page, start):
    start(page)
    asked(page, VIBRATION)
    expect(page.locator(".aside button")).to_have_text(["Don’t know"])
    enter(page, VIBRATION, "4")
    asked(page, SUCTION)
    expect(page.locator(".aside button")).to_contain_text(["counts neither way", "The rules take that as a finding"])
    choose(page, SUCTION, "Not recorded")
    volunteer(page, "noise")
    choose(page, "What does the pump sound like?", "gravel")
    asked(page, "Fault: cavitation")


def test_reasons_are_the_users_answers_with_figures_on_request(page, start):
    start(page)
    worn_bearing(page)
    why = page.inner_text("#why")
    for words in ("Vibration: 3.6 mm/s (above 2.8 mm/s)", "Oil temperature: 86 °C", "Suction margin: 2.8 m"):
        assert words in why
    assert "If oil temperature were below 80 °C, fault would depend on findings that are not known." in why
    assert not re.search("_|In every case|confidence|worn-bearing", why)
    page.get_by_label("Show the rules and their figures").check()
    assert "confidence 85%" in page.inner_text("#why")


def test_a_counted_confidence_has_its_interval(page, start):
    start(page, SIZES)
    enter(page, "Worst area?", "800")
    expect(page.locator("#why")).to_contain_text("right in 45 of 50 past cases")
    expect(page.locator("#why .figures")).to_contain_text("confidence 90% (78 to 96%)")


def test_an_unknown_value_gives_the_engines_figure_and_a_conclusion_can_be_given(page, start):
    start(page)
    asked(page, VIBRATION)
    volunteer(page, "lubrication")
    choose(page, "Lubrication?", "poor")
    enter(page, VIBRATION, "5.4")
    choose(page, SUCTION, "Don’t know")
    asked(page, "Fault: bearing")
    expect(page.locator("#stage .incomplete")).to_contain_text("Confidence 0% at worst.")
    press(page, "Suction margin")
    enter(page, SUCTION, "3")
    expect(page.locator("#stage .fault")).to_contain_text("Confidence 76.5%.")
    press(page, "Change Lubrication")
    press(page, "Remove this answer")
    asked(page, HEAT)


def test_urgent_healthy_and_unmatched_look_different(phone, start):
    def look():
        return phone.locator("#stage .result").evaluate("card => getComputedStyle(card).backgroundColor")

    start(phone)
    enter(phone, VIBRATION, "1.9")
    asked(phone, "Fault: none")
    looks = {look()}
    press(phone, "Change Vibration")
    enter(phone, VIBRATION, "3.4")
    enter(phone, SUCTION, "3")
    enter(phone, HEAT, "60")
    choose(phone, LOOK, "clear")
    asked(phone, "Fault: no diagnosis")
    looks.add(look())
    press(phone, "Change Vibration")
    enter(phone, VIBRATION, "7.8")
    choose(phone, PHASE, "unstable")
    asked(phone, "Fault: misalignment")
    assert len(looks | {look()}) == 3
    urgency = phone.locator("#stage dd").first
    expect(urgency).to_have_text("today")
    assert urgency.evaluate("value => parseFloat(getComputedStyle(value).fontSize)") > 20
    for part in (urgency, phone.locator("#stage .advice")):
        expect(part).to_be_in_viewport(ratio=1)


def test_a_hanging_server_is_seen_and_so_is_its_recovery(phone, start):
    start(phone)
    enter(phone, VIBRATION, "3.6")
    asked(phone, SUCTION)
    held = []
    phone.route(re.compile("/(consult|health)$"), lambda route: held.append(route))
    choose(phone, SUCTION, "Don’t know")
    phone.mouse.wheel(0, 2000)
    expect(phone.locator("#waiting")).to_be_in_viewport(ratio=1)
    phone.route(re.compile("/(consult|health)$"), lambda route: route.abort())
    for route in held:
        route.abort()
    expect(phone.locator("#error")).to_contain_text("The server cannot be reached")
    expect(phone.locator("#error")).to_be_in_viewport(ratio=1)
    expect(answers(phone)).to_have_count(2)
    phone.unroute_all()
    asked(phone, HEAT)
    expect(phone.locator("#notices .notice:visible")).to_have_count(0)


def test_a_request_that_never_ends_is_given_up(page, start):
    page.clock.install()
    start(page)
    asked(page, VIBRATION)
    page.route(re.compile("/(consult|health)$"), lambda route: None)
    with page.expect_request("**/consult"):
        choose(page, VIBRATION, "Don’t know")
    page.clock.run_for(20_000)
    expect(page.locator("#error")).to_contain_text("The server does not answer")


def test_months_come_in_order_and_nothing_leads_before_the_first_answer(page, start):
    start(page, (EXAMPLES / "soybean" / "kb.yaml").read_text("utf-8"))
    volunteer(page, "month")
    asked(page, "Month?")
    expect(page.locator("#leaders")).to_be_hidden()
    months = ["April", "May", "June", "July", "August", "September", "October"]
    expect(page.locator(".choices:not(.aside) button span")).to_have_text(months)
    choose(page, "Month?", "May")
    expect(page.locator("#leaders")).to_be_visible()


def test_formulas_are_asked_by_their_inputs_and_shown(page, start):
    start(page, (EXAMPLES / "transformer" / "kb.yaml").read_text("utf-8"))
    readings = {"Hydrogen?": "100", "Methane?": "200", "Acetylene?": "1", "Ethylene?": "500", "Ethane?": "50"}
    for done in range(len(readings)):
        expect(page.locator("#stage .eyebrow")).to_have_text(f"Question {done + 1}")
        prompt = page.inner_text("#prompt")
        enter(page, prompt, readings[prompt])
    asked(page, "Fault: T3")
    expect(page.locator("#answers ul strong")).to_have_text(["0.002", "2", "10"])
    expect(page.locator("#why")).to_contain_text("Ethylene to ethane: 10 (above 4)")


def test_a_knowledge_base_over_a_history_says_that_it_needs_a_log(page, start):
    source = SIZES.replace("  finding: {", '  growth: {type: number, formula: "change(worst_area, 3)"}\n  finding: {')
    start(page, source.replace("{worst_area: {above", "{growth: {above") + "history: {group: patient}\n")
    expect(page.locator("#needs-log")).to_contain_text("needs a log. Its rules use the change in worst area")
    expect(page.locator("#stage .incomplete")).to_contain_text("might change it:the change in worst area")


def test_several_decisions_and_a_check_list_of_findings(page, start):
    start(
        page,
        """
        format: 2
        decisions: {flu: {default: false}, measles: {default: false}}
        attributes:
          fever: {type: boolean, listed_in: Symptom}
          skin_rash: {type: boolean, listed_in: Symptom}
          flu: {type: boolean}
          measles: {type: boolean}
        rules:
          - {if: {fever: true, skin_rash: false}, then: {flu: true}}
          - {if: {skin_rash: true}, then: {measles: true}}
        """,
    )
    press(page, "Tick all findings at once")
    page.get_by_label("Fever").check()
    press(page, "Next")
    expect(page.locator("#stage h2")).to_have_text(["Flu: yes", "Measles: no"])
    expect(answers(page)).to_have_text(["Yes", "No"])


def test_users_text_stays_text_and_fits_a_phone(page, path, serve, tmp_path):
    markup_kb.KB.save(path)
    page.set_viewport_size({"width": 320, "height": 640})
    page.goto(serve(path)[1])
    choose(page, f"{markup_kb.SCRIPT}?", markup_kb.QUERY)
    enter(page, "Proto?", "1")
    asked(page, f"{markup_kb.IMAGE}: {markup_kb.SCRIPT}")
    page.fill("#name", markup_kb.SCRIPT)
    with page.expect_download() as download:
        press(page, "Download")
    download.value.save_as(record := tmp_path / "record.html")
    for address in (page.url, record.as_uri()):
        page.goto(address)
        for words in (markup_kb.SCRIPT, markup_kb.IMAGE, markup_kb.QUERY):
            expect(page.locator(".reasons").first).to_contain_text(words)
        assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)
        assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_many_choices_are_a_list_with_something_else(page, start):
    start(
        page,
        f"""
        format: 1
        decision: d
        attributes:
          part: {{type: category, values: {[f"p{n}" for n in range(30)]}}}
          d: {{type: category}}
        rules: [{{if: {{part: {{not: p0}}}}, then: {{d: known}}}}]
        """,
    )
    for choice, decision in (("p0", "no diagnosis"), ("Something else", "known")):
        page.locator("#stage select").select_option(label=choice)
        press(page, "Next")
        asked(page, f"D: {decision}")
        press(page, "Change Part")


def test_a_mined_knowledge_base_gives_an_estimate_for_what_is_not_known(page, path, serve):
    random = np.random.default_rng(0)  # simulated
    load = random.uniform(10, 90, 300).round()
    kb = rx.mine(
        pd.DataFrame({"load": load, "site": random.choice(["a", "b"], 300), "state": np.where(load > 65, "hot", "ok")})
    )
    kb.save(path)
    page.goto(serve(path)[1])
    choose(page, "Load?", "Don’t know")
    asked(page, "State: ok")
    confidence = share(rx.Engine(kb).diagnose({}).confidence)
    expect(page.locator("#stage .incomplete")).to_contain_text(f"Confidence {confidence}. This is an estimate")
