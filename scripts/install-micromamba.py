"""Installs micromamba from conda-forge into the given prefix, for machines that lack it."""

import asyncio
import sys

from rattler import VirtualPackage, install, solve


async def main(prefix):
    records = await solve(["conda-forge"], ["micromamba"], virtual_packages=VirtualPackage.detect())
    await install(records, prefix, show_progress=False)


asyncio.run(main(sys.argv[1]))
