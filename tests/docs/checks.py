"""One check for each kind of sample. test_docs.py says what the labels mean."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import unquote

import markdown

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("HEARSAY_BUILD", ROOT / "build")).resolve()
HEADER = ROOT / "engine/include/hearsay.h"

C_INCLUDES = "".join(f"#include <{name}.h>\n" for name in ("hearsay", "stdio", "stdlib", "string"))
C_FUNCTION = """HearsayWorld *world;
const HearsayBeat *beat;
const char *path, *text;
%s sample(void)
{
%s
}
"""


class Wrong(Exception):
    pass


def run(folder, *command):
    environment = dict(os.environ, PATH=f"{BUILD}{os.pathsep}{os.environ['PATH']}", COLUMNS="100",
                       SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", XDG_DATA_HOME=str(folder))
    return subprocess.run(command, cwd=folder, env=environment, stdin=subprocess.DEVNULL,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8",
                          timeout=300, check=False)


def must_pass(folder, *command):
    result = run(folder, *command)
    if result.returncode != 0:
        raise Wrong(result.stdout)


def shows(sample, text):
    """Whether the sample's lines are those of the text. A line of dots stands for any lines."""
    pattern = "".join(r"(?:.*\n)*?" if re.fullmatch(r"\s*(// |# )?(\.\.\.|…)", line)
                      else re.escape(line.rstrip()) + r"\n" for line in sample.splitlines())
    return re.fullmatch(pattern, "".join(line.rstrip() + "\n" for line in text.splitlines()))


def check_excerpt(text, source):
    if not (ROOT / source).is_file():
        raise Wrong(f"there is no {source}")
    whole = (ROOT / source).read_text(encoding="utf-8")
    # An excerpt from inside a function may drop the indentation that all its lines share.
    for indent in range(0, 17, 2):
        indented = re.sub(r"(?m)^(?=.)", " " * indent, text)
        if shows(f"...\n{indented}...", whole):
            return
    raise Wrong(f"it is not an excerpt of {source}")


def parse_json(text):
    try:
        json.loads("{" + text + "}" if re.match(r'\s*"[^"]*"\s*:', text) else text)
    except ValueError as error:
        raise Wrong(f"it is not JSON: {error}") from error


def check_json(folder, file, label):
    if "config" not in label and "story" not in label:
        parse_json(file.read_text(encoding="utf-8"))
    elif "faulty" not in label:
        must_pass(folder, BUILD / "hearsay", "check", file)
    elif run(folder, BUILD / "hearsay", "check", "--strict", file).returncode != 1:
        raise Wrong("it is labelled faulty, but `hearsay check` finds no fault in it")


def check_yarn(folder, file, _label):
    must_pass(folder, BUILD / "hearsay", "check", file)


def check_jsonl(_folder, file, _label):
    for line in file.read_text(encoding="utf-8").splitlines():
        parse_json(line)


def check_route(folder, file, _label):
    must_pass(folder, BUILD / "tests/test-docs-read-route", file)


def check_po(folder, file, _label):
    story = {"dialogues": ["po-config.json"], "translations": {"de": str(file)}}
    (folder / "po-story.json").write_text(json.dumps(story))
    (folder / "po-config.json").write_text('{"entry": {"words": "Hello."}}')
    must_pass(folder, BUILD / "hearsay", "check", "po-story.json")


def check_c(folder, file, _label):
    text = file.read_text(encoding="utf-8")
    returned = "int" if re.search(r"\breturn [^;]", text) else "void"
    messages = []
    for source in (text, C_FUNCTION % (returned, text)):
        (folder / "wrapped.c").write_text(C_INCLUDES + source, encoding="utf-8")
        result = run(folder, os.environ.get("CC", "cc"), "-std=c11", "-fsyntax-only", "-Wall",
                     "-Werror", "-Wno-unused", "-Wno-return-type", "-Wno-switch",
                     "-Wno-implicit-function-declaration", f"-I{HEADER.parent}", "wrapped.c")
        if result.returncode == 0:
            return
        messages.append(result.stdout)
    raise Wrong("as a file:\n{}in a function:\n{}".format(*messages))


def check_python(folder, file, _label):
    """It is run by a later console sample, or else only compiled."""
    must_pass(folder, sys.executable, "-m", "py_compile", file)


def check_cmake(folder, file, _label):
    # CMake parses a function's body without running it.
    (folder / "wrapped.cmake").write_text(f"function(sample)\n{file.read_text()}endfunction()\n")
    must_pass(folder, "cmake", "-P", "wrapped.cmake")


def check_sh(folder, file, _label):
    must_pass(folder, "bash", "-n", file)
    text = file.read_text(encoding="utf-8").replace("\\\n", " ")
    calls = r"(?m)(?:^|[|&;] *)(?:\S*/)?(hearsay-demo|hearsay [a-z]+)\b([^|&;#\n]*)"
    for call, arguments in re.findall(calls, text):
        program, *verb = call.split()
        if not (BUILD / program).exists():
            continue  # The game was left out of this build.
        usage = run(folder, BUILD / program, *verb, "--help")
        if usage.returncode != 0:
            raise Wrong(usage.stdout)
        for flag in re.findall(r" (--?[a-z][a-z-]*)", arguments):
            if flag not in re.findall(r"-[a-z-]+", usage.stdout):
                raise Wrong(f"`{call}` has no flag {flag}")


def check_console(folder, file, _label):
    before, *parts = re.split(r"(?m)^\$ ((?:.*\\\n)*.*)\n", file.read_text(encoding="utf-8"))
    if before or not parts:
        raise Wrong("it must begin with `$ ` and a command")
    for command, shown in zip(parts[::2], parts[1::2]):
        if "hearsay-demo" in command and not (BUILD / "hearsay-demo").exists():
            return
        if "libhearsay.so" in command and os.environ.get("HEARSAY_SANITIZE"):
            return  # Python cannot load a library that was built with a sanitizer.
        result = run(folder, "bash", "-c", command)
        if not shows(shown, result.stdout) or (not shown and result.returncode != 0):
            raise Wrong(f"`{command}` exits with {result.returncode} and prints:\n{result.stdout}")


def check_text(_folder, file, _label):
    if file.read_text(encoding="utf-8").startswith("$ "):
        raise Wrong("a command with its output must be labelled console")


CHECKS = {"json": check_json, "jsonl": check_jsonl, "route": check_route, "po": check_po,
          "python": check_python, "yarn": check_yarn,
          "c": check_c, "cmake": check_cmake, "sh": check_sh, "console": check_console,
          "text": check_text}


def check_sample(folder, sample):
    label = sample.label
    if label[1:2] == ["from"] and len(label) == 3:
        check_excerpt(sample.text, label[2])
        return
    if not label or label[0] not in CHECKS:
        raise Wrong(f"its label must begin with one of: {', '.join(CHECKS)}")
    names = [word for word in label[1:] if word not in ("config", "story", "faulty")]
    if len(names) > 1 or (names and not re.fullmatch(r"(\w[\w-]*/)*[\w-]+\.\w+", names[0])):
        raise Wrong(f"its label has unknown words: {' '.join(names)}")
    file = folder / (names[0] if names else f"sample.{label[0]}")
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(sample.text, encoding="utf-8")
    CHECKS[label[0]](folder, file, label)


def check_link(page, target):
    if re.match(r"[a-z]+:", target):
        return
    name, _, anchor = unquote(target).partition("#")
    file = page.parent / name if name else page
    if not file.exists():
        raise Wrong(f"the link {target} leads nowhere")
    if anchor and file.suffix == ".md":
        if anchor not in markdown.anchors(file.read_text(encoding="utf-8")):
            raise Wrong(f"the link {target} names no heading")


def check_name(header, name):
    if not re.search(rf"\b{name}" + ("" if name.endswith("_") else r"\b"), header):
        raise Wrong(f"hearsay.h has no {name}")


def fill_folder(folder):
    """Makes it look like a checkout with a build, where a sample can do no harm."""
    for name in ("maps", "assets", "engine/examples", "tests/articy", "tests/cases"):
        shutil.copytree(ROOT / name, folder / name)
    (folder / "build").mkdir()
    for program in [*BUILD.glob("hearsay*"), *BUILD.glob("example-*"), *BUILD.glob("lib*.so")]:
        (folder / "build" / program.name).symlink_to(program)


def faults(page):
    """Yields a line number and a message for all that is wrong on the page."""
    text = page.read_text(encoding="utf-8")
    header = HEADER.read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        samples = list(markdown.samples(text))
        if samples:
            fill_folder(folder)
        jobs = [(sample.line, check_sample, folder, sample) for sample in samples]
        jobs += [(line, check_link, page, target) for line, target in markdown.links(text)]
        jobs += [(markdown.line_of(match), check_name, header, match[0])
                 for match in re.finditer(r"\b(hearsay_[a-z]|Hearsay[A-Z])\w*", text)]
        for line, check, *arguments in jobs:
            try:
                check(*arguments)
            except Wrong as wrong:
                yield line, str(wrong)
    for match in re.finditer(r"(?m)^ *(```|~~~)", markdown.prose(text)):
        yield markdown.line_of(match), "this fence is never closed"
