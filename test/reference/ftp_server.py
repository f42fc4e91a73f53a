"""Debian's pyftpdlib as an independent FTP and FTPS server on loopback, for the user `line`.

Usage: ftp_server.py FOLDER PASSWORD [PEM with key and certificate]
Prints its port. While FOLDER holds a file called `full`, uploads go to /dev/full; while it holds `cut`, the data
connection is dropped in the middle of each upload.
"""

import logging
import os
import sys

from pyftpdlib.authorizers import DummyAuthorizer
from pyftpdlib.filesystems import AbstractedFS
from pyftpdlib.handlers import FTPHandler, TLS_FTPHandler
from pyftpdlib.servers import FTPServer

folder, password, *certificate = sys.argv[1:]
base = TLS_FTPHandler if certificate else FTPHandler


def told(fault):
    return os.path.exists(os.path.join(folder, fault))


class Disk(AbstractedFS):
    def open(self, filename, mode):
        return open("/dev/full" if "w" in mode and told("full") else filename, mode, buffering=0)


class Data(base.dtp_handler):
    def handle_read_event(self):
        super().handle_read_event()
        if told("cut") and self.tot_bytes_received > 1000 and self.connected:
            self._resp = ("426 Connection closed; transfer aborted.", logging.debug)
            self.close()


class Handler(base):
    authorizer = DummyAuthorizer()
    abstracted_fs = Disk
    dtp_handler = Data
    auth_failed_timeout = 0
    use_sendfile = False
    certfile = certificate[0] if certificate else None
    tls_control_required = tls_data_required = True


logging.basicConfig(level=logging.CRITICAL)
Handler.authorizer.add_user("line", password, folder, perm="elradfmw")
server = FTPServer(("127.0.0.1", 0), Handler)
print(server.address[1], flush=True)
server.serve_forever()
