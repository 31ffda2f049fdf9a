"""The main journey in Safari's engine."""

import os
import shutil
import subprocess

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service

from harness.server import Browser


@pytest.fixture
def screen():
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        pytest.skip("The WebKit test needs WebKitWebDriver and Xvfb on PATH.")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as xvfb:
        yield f":{xvfb.stdout.readline().strip()}"
        xvfb.terminate()


class Safari:
    def __init__(self, driver):
        self.driver = driver
        self.until = WebDriverWait(driver, 30, 0.05, [WebDriverException]).until

    def find(self, path):
        return self.until(
            lambda _: next(filter(lambda e: e.is_displayed(), self.driver.find_elements(By.XPATH, path)), None)
        )

    def tap(self, path):
        control = self.find(path)
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", control)
        control.click()

    def reads(self, path, text):
        self.until(lambda _: text in self.find(path).text)


@pytest.fixture
def safari(screen):
    options = webdriver.WebKitGTKOptions()
    env = os.environ | {"DISPLAY": screen, "WEBKIT_DISABLE_COMPOSITING_MODE": "1", "no_proxy": "127.0.0.1,localhost"}
    driver = webdriver.WebKitGTK(options, Service(shutil.which("WebKitWebDriver"), env=env))
    yield Safari(driver)
    driver.quit()


def test_build_share_and_print(safari, server):
    safari.driver.set_window_size(480, 900)
    safari.driver.get(server.url)
    for path in ("//a[b='Star Breach']", "//a[b='Legion of Mankind']", "//button[contains(., 'Start a')]"):
        safari.tap(path)
    safari.tap("//a[@id='add-roster']")
    for name in ("corporal", "private", "private", "private"):
        safari.tap(f"//button[@id='take-{name}']")
    safari.reads("//b[@class='total']", str(14 + 3 * 8))
    safari.tap("//a[@id='picker-done']")

    corporal = "//details[summary//b[starts-with(., 'Corporal')]]"
    for path in ("/summary", "//a[contains(., 'Primary weapon')]"):
        safari.tap(corporal + path)
    safari.tap("//button[@id='take-flamethrower']")
    safari.reads("//b[@id='total']", str(38 + 3))
    safari.until(
        lambda _: (
            safari.tap(corporal + "/div/details/summary")
            or safari.find(corporal + "/div/details").get_attribute("open")
        )
    )
    nickname = safari.find(corporal + "//input[@data-saves]")
    nickname.send_keys("Ilse ")
    safari.reads(corporal + "/summary", "Ilse")
    safari.driver.switch_to.active_element.send_keys("Vane")
    safari.tap(corporal + "//button[contains(., 'Duplicate')]")
    safari.reads("//b[@id='total']", str(41 + 17))
    safari.tap("//button[@id='undo']")
    safari.tap("//nav/a[.='Share']")

    link = safari.find("//input[@id='share-link']").get_attribute("value")
    saved = Browser(server).read(link.split("/")[-2])
    assert (saved["total"], saved["units"][1]["nickname"]) == (41, "Ilse Vane")
    safari.tap("//a[.='Copy as text']")
    safari.find("//a[starts-with(., 'Copied')]")
    safari.driver.get(f"{server.url}/paste/")
    safari.find("//textarea").send_keys(Keys.CONTROL, "v")
    safari.until(lambda _: 'Corporal "Ilse Vane" [17]' in safari.find("//textarea").get_attribute("value"))
    safari.driver.get(f"{link}sheet/")
    safari.reads("//article", "41 / 120 UC")


def test_three_panes(safari, server):
    safari.driver.set_window_size(1200, 900)
    safari.driver.get(Browser(server).store("Game: Star Breach\nFaction: Legion of Mankind\nSergeant")["edit_url"])
    for path in ("//button[@id='recruit-corporal']", "//summary//b[.='Corporal']", "//a[contains(., 'Relics')]"):
        safari.tap(path)
    safari.tap("//button[@id='take-jetpack']")
    safari.reads("//b[@id='total']", str(14 + 2))
    roster = safari.find("//div[@id='list']").rect
    assert safari.find("//details[@open]/div[@class='inside']").rect["x"] >= roster["x"] + roster["width"] - 1
