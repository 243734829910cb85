"""An MCP client that plain test functions can call."""

from contextlib import contextmanager
from functools import partial

from anyio.from_thread import start_blocking_portal
from fastmcp import Client

from tests.samples import CV, POSTING
from vouched.mcp.server import build_server
from vouched.schemas.settings import load_settings

MODEL = "openai-chat:gpt-6.1-terra"
CRITERIA = "Favour anyone who has worked on zeppelins."


class Assistant:
    """Each tool is a method, which returns the tool's structured result."""

    def __init__(self, portal, client):
        self.portal, self.client = portal, client

    def __getattr__(self, tool):
        return lambda **arguments: self.call(tool, arguments)

    def call(self, tool, arguments, **options):
        reply = self.portal.call(partial(self.client.call_tool, tool, arguments, **options)).structured_content
        return reply["result"] if list(reply) == ["result"] else reply

    def refusal(self, tool, **arguments):
        reply = self.portal.call(partial(self.client.call_tool, tool, arguments, raise_on_error=False))
        assert reply.is_error, reply
        return reply.content[0].text

    def tools(self):
        return {tool.name: tool for tool in self.portal.call(self.client.list_tools)}

    def start(self, user="ada", name="Harbor", setting="job"):
        return self.session_create(user=user, name=name, setting=setting)["id"]

    def add(self, session, visibility, kind, content, source="user", title="A title"):
        labels = {"visibility": visibility, "document_type": kind, "content_source": source, "title": title}
        return self.document_create(session_id=session, content=content, **labels)

    def filled(self, user="ada", cv=CV):
        session = self.start(user)
        self.add(session, "applicant", "cv", cv)
        self.add(session, "public", "job_description", POSTING)
        self.add(session, "reviewer", "evaluation_criteria", CRITERIA)
        return session


@contextmanager
def connected(transport):
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(transport)) as client:
        yield Assistant(portal, client)


def serving(folder, role=None, **flags):
    """In this process."""
    return connected(build_server(folder, load_settings(folder, **flags), role))
