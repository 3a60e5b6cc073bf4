import sys
from concurrent.futures import ThreadPoolExecutor

import anyio
from mcp import Client, StdioServerParameters

from gate.server import PRICES, environment, passed, price
from trustladder import services
from trustladder.store import Store
from web_server import WebServer


def test_an_agent_reads_slips_mends_and_audits_over_stdio(tmp_path):
    db = tmp_path / "runs.db"
    arguments = ["-m", "trustladder", "mcp", "--allow-private"]

    async def work(url):
        async with Client(
            StdioServerParameters(command=sys.executable, args=arguments, env=environment(db))
        ) as client:

            async def call(tool, **given):
                result = await client.call_tool(tool, given)
                return result.content[0].text if result.is_error else result.structured_content

            tools = {tool.name for tool in (await client.list_tools()).tools}
            assert tools == {"verify_facts", "audit_report", "read_source"}
            page = await call("read_source", url=url)
            assert ("| Team | $19 |" in page["text"], page["pages"]) == (True, 1)

            slip = price(url, value="$9", quote="Basic | $9 | 5 GB")
            [first] = (await call("verify_facts", facts=[slip], study="Prices", agent="scout"))["facts"]
            assert (passed(first), "quote" in first) == (False, False)
            mended = [slip | first["suggestion"]]
            assert passed(
                (await call("verify_facts", facts=mended, study="Prices", agent="scout"))["facts"][0]
            )

            report = "\n\n".join(f"Kivora has {n} stores in Vietnam [1]." for n in [40] * 104 + [41])
            audited = await call("audit_report", report=f"{report}\n\n[1]: {url}")
            assert (audited["sentences"][0]["verdict"], audited["left_out"]) == (
                "UNSUPPORTED",
                {"SUPPORTED": 5},
            )
            assert "at most 100" in await call("verify_facts", facts=[slip] * 101)
            assert "not allowed" in await call("read_source", file=str(db))
            refused = await call(
                "read_source", url=url.replace("//", "//bob:S3CRET@").replace("/pr", ":x/pr")
            )
            assert "bob:******@" in refused

    with WebServer() as site:
        # In a thread, since a browser test may have left an event loop running in this one.
        with ThreadPoolExecutor(1) as pool:
            pool.submit(anyio.run, work, site.serve("/prices", PRICES)).result()
        assert site.hits("/prices") == 1
    with Store(db) as store:
        run = services.load_run(store, services.find_study(store, "Prices").current)
    assert [(each.fact.agent, each.needs_review) for each in run.facts] == [("scout", True), ("scout", False)]
