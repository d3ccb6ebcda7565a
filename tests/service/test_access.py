def test_a_link_signs_in_once(served):
    code = served.link().partition("#code=")[2]
    token = served.anonymous.post("/api/v1/sign-in", json={"code": code}).json()["token"]
    assert served.service.tokens.holder(token).role == "person"
    assert served.anonymous.post("/api/v1/sign-in", json={"code": code}).status_code == 401
    assert served.service.tokens.holder(code) is None
