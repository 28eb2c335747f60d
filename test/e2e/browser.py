"""Headless Chromium, cut off from the network."""

import json
import os
import shutil
import unittest

from selenium import webdriver
from selenium.webdriver.chrome.service import Service


class Browser:
    def __init__(self):
        program, driver = (
            shutil.which(name) or "" for name in ("chromium", "chromedriver")
        )
        if not (program and driver) and os.environ.get("CI") != "true":
            raise unittest.SkipTest("chromium and chromedriver are not on PATH")
        options = webdriver.ChromeOptions()
        options.binary_location = program
        for flag in [
            "headless",
            "disable-gpu",
            "disable-quic",
            "disable-dev-shm-usage",
            "no-first-run",
            "disable-background-networking",
            "disable-component-update",
            "disable-sync",
            "no-proxy-server",
            "window-size=1200,900",
        ]:
            options.add_argument(f"--{flag}")
        options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost")
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        options.set_capability(
            "goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"}
        )
        self.driver = webdriver.Chrome(service=Service(driver), options=options)

    def close(self):
        self.driver.quit()

    def open(self, page):
        self.requests()
        self.driver.get(page.as_uri())

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def one(self, selector, text=""):
        """The first match that holds the text."""
        return next(
            each
            for each in self.all(selector)
            if text in each.get_attribute("textContent")
        )

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((n) => n.textContent)"
        return self.driver.execute_script(script, selector)

    def click(self, selector, text=""):
        node = self.one(selector, text)
        self.driver.execute_script(
            "arguments[0].scrollIntoView({block: 'center'})", node
        )
        node.click()

    def focused(self):
        return self.driver.switch_to.active_element

    def box(self, node):
        """Where a node is on the screen, by `left`, `right`, `top` and so on."""
        script = "return arguments[0].getBoundingClientRect().toJSON()"
        return self.driver.execute_script(script, node)

    def resize(self, width, height=900):
        """Sets the size of the screen, which can be smaller than any window."""
        size = {"width": width, "height": height}
        self.driver.execute_cdp_cmd(
            "Emulation.setDeviceMetricsOverride",
            size | {"deviceScaleFactor": 1, "mobile": False},
        )

    def settle(self):
        """Waits until the page has been laid out and drawn again."""
        self.driver.execute_async_script(
            "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
        )

    def prefer(self, scheme):
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.driver.execute_cdp_cmd(
            "Emulation.setEmulatedMedia", {"features": features}
        )

    def console(self):
        return self.driver.get_log("browser")

    def requests(self):
        """The addresses asked for since the last call, but for inline data."""
        events = [
            json.loads(entry["message"])["message"]
            for entry in self.driver.get_log("performance")
        ]
        sent = [
            event for event in events if event["method"] == "Network.requestWillBeSent"
        ]
        urls = [event["params"]["request"]["url"] for event in sent]
        return [url for url in urls if not url.startswith(("data:", "chrome:"))]
