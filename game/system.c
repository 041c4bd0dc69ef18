/* Keys and files, as POSIX has them. */
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <termios.h>
#include <unistd.h>

#include "game.h"

static struct termios usual;

bool system_is_terminal(void)
{
    return isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
}

static void give_keyboard_back(void)
{
    tcsetattr(STDIN_FILENO, TCSANOW, &usual);
}

/* Ctrl+C comes as a key too, so that the terminal is always put right. */
void system_take_keyboard(void)
{
    if (tcgetattr(STDIN_FILENO, &usual) != 0 || atexit(give_keyboard_back) != 0)
        return;
    struct termios raw = usual;
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ISIG);
    tcsetattr(STDIN_FILENO, TCSANOW, &raw);
}

int system_read_key(int milliseconds)
{
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    unsigned char key = 0;
    if (poll(&input, 1, milliseconds) <= 0)
        return KEY_NONE;
    return read(STDIN_FILENO, &key, 1) == 1 && key != '\003' && key != '\004' ? key : KEY_END;
}

char *system_read_file(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    long length = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    char *bytes = length >= 0 ? calloc((size_t)length + 1, 1) : NULL;
    rewind(file);
    *size = bytes ? fread(bytes, 1, (size_t)length, file) : 0;
    fclose(file);
    return bytes;
}
