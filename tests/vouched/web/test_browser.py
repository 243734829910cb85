"""The controls, in Chromium."""

from playwright.sync_api import expect


def test_the_token_leaves_the_address_and_the_cookie_opens_other_pages(served, page):
    page.goto(served.address())
    expect(page).to_have_url(served.url())
    page.goto(served.url(served.report()))
    expect(page.get_by_role("heading", level=1)).to_have_text("Backend Engineer")
