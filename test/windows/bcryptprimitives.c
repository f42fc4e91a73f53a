// Windows 10 has this library and Wine 8 does not. Rust's runtime, in sharp and others, takes random bytes from it.
#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) { return RtlGenRandom(bytes, count); }
