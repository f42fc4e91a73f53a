// Takes the place of one of Windows's tools: it notes how it was called.
#include <stdio.h>
#include <windows.h>

int main(void) {
  FILE *calls = fopen("C:\\calls.txt", "ab");
  fwrite(GetCommandLineW(), sizeof(wchar_t), wcslen(GetCommandLineW()) + 1, calls);
  fclose(calls);
  return 0;
}
