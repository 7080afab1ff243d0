#include "core/lens/hosts.h"

#include "core/base/text.h"
#include "core/lens/facts.h"

#include <arpa/inet.h>

/* The host of what follows "://", without user, port or final dot. */
static char *host_of(Pool *pool, const char *authority)
{
    char *host = text_lower(pool, pool_strndup(pool, authority, strcspn(authority, "/\\?# \t\r\n")));
    char *user_end = strrchr(host, '@');
    if (user_end)
        host = user_end + 1;
    const bool bracketed = *host == '[';
    host += bracketed;
    size_t length = strcspn(host, bracketed ? "]%" : ":");
    if (length && host[length - 1] == '.')
        length--;
    /* What is appended to a whole name is a port or a path. */
    while (length > 1 && host[length - 1] == *HOLE && host[length - 2] != '.')
        length--;
    host[length] = '\0';
    return host;
}

static bool is_local_ipv6(const char *host)
{
    struct in6_addr address;
    return inet_pton(AF_INET6, host, &address) == 1 &&
           (IN6_IS_ADDR_LOOPBACK(&address) || IN6_IS_ADDR_UNSPECIFIED(&address) ||
            (IN6_IS_ADDR_V4MAPPED(&address) && address.s6_addr[12] == 127));
}

static bool is_local(const char *host)
{
    if (text_has(host, ":"))
        return is_local_ipv6(host);
    if (text_starts(host, "127.") && !host[strspn(host, "0123456789." HOLE)])
        return true;
    return !text_has(host, ".") ||
           text_among(host, "0.0.0.0 host.testcontainers.internal host.docker.internal") ||
           text_ends(host, ".localhost") || text_ends(host, ".test") || text_ends(host, ".invalid");
}

Reach address_reach(Pool *pool, const char *address, const char **host)
{
    *host = NULL;
    address += strspn(address, " \t\r\n");
    const char *separator = strstr(address, "://");
    const char *scheme =
        separator ? text_lower(pool, pool_strndup(pool, address, (size_t)(separator - address))) : NULL;
    /* The schemes with a plus are service discovery's. */
    if (!separator || !text_among(scheme, "http https https+http http+https http" HOLE " " HOLE))
        return *address == *HOLE ? REACH_SUPPLIED : REACH_NONE;

    const char *name = host_of(pool, separator + strlen("://"));
    if (!*name)
        return REACH_NONE;
    if (text_is(name, HOLE))
        return REACH_SUPPLIED;
    *host = text_replace(pool, name, HOLE, "*");
    if (is_local(name) || (text_has(scheme, "+") && *name == '_')) /* "_endpoint.service" */
        return REACH_LOCAL;
    return text_ends(name, HOLE) ? REACH_UNCLEAR : REACH_LIVE;
}
