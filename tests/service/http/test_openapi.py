import json
import re

import jsonschema_rs
import pytest
from playwright.sync_api import expect, sync_playwright

from service.app import ROUTES
from service.http.openapi.compatibility import breaking_changes
from service.http.openapi.document import describe, rendered
from service.http.openapi.typescript import declarations
from tests.harness import ROOT, find_chromium, triomphe

DOCUMENT = describe(ROUTES)
SCHEMAS = DOCUMENT["components"]["schemas"]
OPERATIONS = [each for methods in DOCUMENT["paths"].values() for each in methods.values()]
BASELINE = ROOT / "openapi" / "baseline.json"

each_operation = pytest.mark.parametrize(
    "operation", OPERATIONS, ids=lambda operation: operation["operationId"]
)


def faults_of(example, schema):
    whole = {**schema, "components": DOCUMENT["components"]}
    validator = jsonschema_rs.Draft202012Validator(whole, validate_formats=True)
    return [f"{error.instance_path}: {error.message}" for error in validator.iter_errors(example)]


def reached_from(schema):
    names = set()
    while found := set(re.findall(r"#/components/schemas/(\w+)", json.dumps(schema))) - names:
        names |= found
        schema = [SCHEMAS[name] for name in found]
    return names


def test_the_committed_document_is_what_the_code_generates():
    committed = (ROOT / "openapi" / "openapi.json").read_text(encoding="utf-8")
    is_current = committed == rendered(DOCUMENT)  # too long for pytest to show the difference
    assert is_current, "run: triomphe openapi write"


def test_the_javascript_clients_types_are_those_of_the_document():
    committed = (ROOT / "clients/javascript/types/api.d.ts").read_text(encoding="utf-8")
    is_current = committed == declarations(json.loads(rendered(DOCUMENT)))
    assert is_current, "run: triomphe openapi write"


def test_the_api_keeps_what_the_baseline_promised_but_for_the_listed_breaks():
    listed = BASELINE.with_name("breaks.txt")
    meant = listed.read_text().splitlines() if listed.exists() else []
    assert sorted(breaking_changes(json.loads(BASELINE.read_bytes()), DOCUMENT)) == sorted(meant)


def test_the_check_fails_on_drift_and_on_a_break_which_cannot_be_frozen(tmp_path):
    (tmp_path / "openapi.json").write_text("{}")
    drifted = triomphe("openapi", "check", "--dir", tmp_path)
    assert drifted.returncode == 1
    assert "out of date" in drifted.stderr

    promised = DOCUMENT | {"paths": {"/v1/gone": {"get": OPERATIONS[0]}}}
    (tmp_path / "baseline.json").write_text(json.dumps(promised))
    broken = triomphe("openapi", "freeze", "--dir", tmp_path)
    assert broken.returncode == 1
    assert "GET /v1/gone: removed" in broken.stderr

    (tmp_path / "breaks.txt").write_text("GET /v1/gone: removed\n")
    assert triomphe("openapi", "freeze", "--dir", tmp_path).returncode == 0
    assert not (tmp_path / "breaks.txt").exists()


def test_the_server_serves_the_same_document(sqlite_server):
    assert sqlite_server.api.get("/openapi.json").json() == DOCUMENT


def test_no_route_of_the_api_is_left_out():
    assert [route.id for route in ROUTES if route.is_api and not route.documented] == []


def test_operations_have_distinct_ids_and_addresses():
    ids = [route.id for route in ROUTES if route.documented]
    assert len(set(ids)) == len(ids)
    assert len({(route.method, route.path) for route in ROUTES}) == len(ROUTES)
    paths = {route.path for route in ROUTES}
    assert len({re.sub(r"\{\w+\}", "{}", path) for path in paths}) == len(paths)


def test_schemas_have_plain_names():
    assert [name for name in SCHEMAS if not re.fullmatch("[A-Z][A-Za-z]+", name)] == []


@each_operation
def test_an_operation_has_a_description_and_its_errors(operation):
    assert operation["summary"]
    assert operation["description"]
    assert any(status >= "400" for status in operation["responses"])
    assert [
        each["name"] for each in operation.get("parameters", ()) if "description" not in each
    ] == []


@each_operation
def test_an_operation_has_examples_that_fit_their_schemas(operation):
    successes = [reply for status, reply in operation["responses"].items() if status < "204"]
    for part in filter(None, [operation.get("requestBody"), *successes]):
        for content in part["content"].values():
            assert faults_of(content["example"], content["schema"]) == []


def test_the_examples_of_errors_fit_their_schema():
    for refusal in DOCUMENT["components"]["responses"].values():
        content = refusal["content"]["application/problem+json"]
        assert faults_of(content["example"], content["schema"]) == []


def test_whatever_a_client_sends_refuses_unknown_fields():
    sent = reached_from([operation.get("requestBody") for operation in OPERATIONS])
    objects = {name: SCHEMAS[name] for name in sent if "properties" in SCHEMAS[name]}
    assert objects
    assert [name for name in objects if objects[name].get("additionalProperties", True)] == []


def test_the_reference_calls_the_api_and_loads_nothing_from_outside(sqlite_server):
    fetched, errors = [], []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_chromium()).new_page()
        page.set_default_timeout(60_000)
        page.on("request", lambda request: fetched.append(request.url))
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        page.goto(f"{sqlite_server.url}/docs")
        page.get_by_text("check_health").click()
        page.get_by_role("button", name="Try it out").click()
        page.get_by_role("button", name="Execute").click()
        expect(page.locator(".live-responses-table")).to_contain_text("sqlite", timeout=60_000)
    assert errors == []
    assert all(url.startswith((sqlite_server.url, "data:")) for url in fetched)
