/* Answers to HTTP: the files of one folder, and nothing else. */
#include "os/os.h"

#if !SW_OS_WEB

#include <inttypes.h>
#include <string.h>

#include <swarf/file.h>

#include "net/sockets.h"

#include <libwebsockets.h>

enum {
    PIECE = 32768, /* bytes */
    HEAD = 1024
};

#define ASK_AGAIN "no-cache"
/* A pack is named by the hash of what it holds. */
#define KEEP "max-age=31536000, immutable"

typedef struct file_kind {
    const char *ending, *type, *caching;
} file_kind;

static const file_kind kinds[] = {
    {".html", "text/html; charset=utf-8", ASK_AGAIN},
    {".js", "text/javascript", ASK_AGAIN},
    {".css", "text/css", ASK_AGAIN},
    {".json", "application/json", ASK_AGAIN},
    {".wasm", "application/wasm", ASK_AGAIN},
    {".png", "image/png", ASK_AGAIN},
    {".txt", "text/plain; charset=utf-8", ASK_AGAIN},
    {".pack", "application/octet-stream", KEEP},
    {"", "application/octet-stream", ASK_AGAIN},
};

static const file_kind *kind_of(const char *name)
{
    const file_kind *kind = kinds;
    while (kind->ending[0] && !sw_file_ends_with(name, kind->ending)) {
        kind++;
    }
    return kind;
}

/* The library has decoded the path. Links are followed, and what counts is where they lead. */
FILE *sw_files_open(const char *folder, const char *path, char name[SW_OS_PATH],
                    sw_os_status *status)
{
    char resolved[SW_OS_PATH];
    if (!folder || path[0] != '/' || strstr(path, "/.") || strpbrk(path, "\\:")) {
        return NULL;
    }
    const char *index = path[strlen(path) - 1] == '/' ? "index.html" : "";
    size_t length = strlen(folder);
    bool inside = snprintf(name, SW_OS_PATH, "%s%s%s", folder, path, index) < SW_OS_PATH &&
                  sw_os_resolve(name, resolved) && strncmp(resolved, folder, length) == 0 &&
                  resolved[length] == '/' && !strstr(resolved + length, "/.");
    return inside ? sw_os_open(resolved, status) : NULL;
}

static bool send_head(struct lws *socket, const char *status, const file_kind *kind, uint64_t size,
                      const char *text)
{
    char head[LWS_PRE + HEAD];
    int length = snprintf(head + LWS_PRE, HEAD,
                          "HTTP/1.1 %s\r\nContent-Type: %s\r\nContent-Length: %" PRIu64 "\r\n"
                          "Cache-Control: %s\r\nX-Content-Type-Options: nosniff\r\n\r\n%s",
                          status, kind->type, size, kind->caching, text);
    return lws_write(socket, (uint8_t *)head + LWS_PRE, (size_t)length, LWS_WRITE_HTTP) >= 0;
}

bool sw_files_answer(struct lws *socket, const char *folder, const char *path, FILE **body)
{
    bool gets = lws_hdr_total_length(socket, WSI_TOKEN_GET_URI) > 0;
    if (!gets && lws_hdr_total_length(socket, WSI_TOKEN_HEAD_URI) == 0) {
        send_head(socket, "501 Not Implemented", kind_of(".txt"), 0, "");
        return false;
    }
    char name[SW_OS_PATH];
    sw_os_status status = {0};
    FILE *file = sw_files_open(folder, path, name, &status);
    if (!file) {
        const char *text = folder ? "There is no such file.\n"
                                  : "This host has no page. Paste the link into the game.\n";
        return send_head(socket, "404 Not Found", kind_of(".txt"), strlen(text), gets ? text : "");
    }
    if (gets && status.size > 0) {
        *body = file;
    } else {
        fclose(file);
    }
    return send_head(socket, "200 OK", kind_of(name), status.size, "");
}

bool sw_files_continue(struct lws *socket, FILE **body)
{
    uint8_t piece[LWS_PRE + PIECE];
    size_t size = fread(piece + LWS_PRE, 1, PIECE, *body);
    if (size > 0) {
        return lws_write(socket, piece + LWS_PRE, size, LWS_WRITE_HTTP) >= 0;
    }
    bool whole = !ferror(*body);
    fclose(*body);
    *body = NULL;
    return whole;
}

#endif
