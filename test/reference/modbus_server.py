"""Debian's pymodbus as an independent device: 1,024 of each kind of point, at unit 1.

Usage: modbus_server.py tcp|rtu-over-tcp|rtu [serial port]
Prints where it listens. Each JSON line on standard input, [function, address, count or values], reads or sets points.
"""

import asyncio
import json
import sys

from pymodbus.datastore import ModbusSequentialDataBlock, ModbusServerContext, ModbusSlaveContext
from pymodbus.server.async_io import ModbusSerialServer, ModbusTcpServer
from pymodbus.transaction import ModbusRtuFramer, ModbusSocketFramer


async def main(kind, path=None):
    blocks = {name: ModbusSequentialDataBlock(0, [0] * 1024) for name in ("di", "co", "hr", "ir")}
    points = ModbusSlaveContext(**blocks, zero_mode=True)
    context = ModbusServerContext(slaves={1: points}, single=False)
    if kind == "rtu":
        server = ModbusSerialServer(context, ModbusRtuFramer, port=path, baudrate=9600)
        await server.start()
        print(json.dumps(path), flush=True)
    else:
        framer = ModbusSocketFramer if kind == "tcp" else ModbusRtuFramer
        server = ModbusTcpServer(context, framer, address=("127.0.0.1", 0))
        serving = asyncio.create_task(server.serve_forever())
        await asyncio.wait([server.serving, serving], return_when=asyncio.FIRST_COMPLETED)
        print(json.dumps("%s:%d" % server.server.sockets[0].getsockname()), flush=True)
    while line := await asyncio.to_thread(sys.stdin.readline):
        function, address, what = json.loads(line)
        if isinstance(what, list):
            points.setValues(function, address, what)
            what = len(what)
        print(json.dumps([int(value) for value in points.getValues(function, address, what)]), flush=True)


asyncio.run(main(*sys.argv[1:]))
