/* The merge base. libgit2 before 1.7 stops at the missing parents of a shallow clone, so that has its own
 * walk. */
#include "core/repo/internal.h"

enum { FROM_ONE = 1, FROM_OTHER = 2, FROM_BOTH = FROM_ONE | FROM_OTHER, BEHIND_A_BASE = 4 };

typedef struct {
    git_oid id;
    git_commit *commit; /* NULL beyond the clone's depth */
    unsigned marks;
} Node;
typedef VEC(Node *) Nodes;

typedef struct {
    Pool *pool;
    git_repository *git;
    Map by_id;
    Nodes nodes; /* nearest first */
} Graph;

static void release_commit(void *commit)
{
    git_commit_free(commit);
}

static Node *node_of(Graph *graph, const git_oid *id)
{
    void **slot = map_slot(graph->pool, &graph->by_id, pool_strdup(graph->pool, git_oid_tostr_s(id)));
    if (*slot)
        return *slot;
    Node *node = *slot = POOL_NEW(graph->pool, Node);
    node->id = *id;
    if (git_commit_lookup(&node->commit, graph->git, id) == 0) {
        pool_defer(graph->pool, release_commit, node->commit);
        vec_push(graph->pool, &graph->nodes, node);
    }
    return node;
}

static void mark_ancestors(Graph *graph, Node *start, unsigned mark)
{
    Nodes queue = {0};
    vec_push(graph->pool, &queue, start);
    for (size_t i = 0; i < queue.count; i++) {
        const git_commit *commit = queue.items[i]->commit;
        for (unsigned n = 0; commit && n < git_commit_parentcount(commit); n++) {
            Node *parent = node_of(graph, git_commit_parent_id(commit, n));
            if (!(parent->marks & mark))
                vec_push(graph->pool, &queue, parent);
            parent->marks |= mark;
        }
    }
}

static void mark_history(Graph *graph, const git_oid *id, unsigned mark)
{
    Node *node = node_of(graph, id);
    node->marks |= mark;
    mark_ancestors(graph, node, mark);
}

static bool find_in_shallow_clone(git_oid *base, git_repository *git, const git_oid *one,
                                  const git_oid *other)
{
    Graph graph = {.pool = pool_new(), .git = git};
    mark_history(&graph, one, FROM_ONE);
    mark_history(&graph, other, FROM_OTHER);
    for (size_t i = 0; i < graph.nodes.count; i++)
        if (graph.nodes.items[i]->marks == FROM_BOTH)
            mark_ancestors(&graph, graph.nodes.items[i], BEHIND_A_BASE);
    bool found = false;
    for (size_t i = 0; i < graph.nodes.count && !found; i++) {
        found = graph.nodes.items[i]->marks == FROM_BOTH;
        *base = graph.nodes.items[i]->id;
    }
    pool_free(graph.pool);
    return found;
}

bool merge_base_find(git_oid *base, git_repository *git, const git_oid *one, const git_oid *other)
{
    *base = *one;
    if (git_oid_equal(one, other))
        return true;
    if (git_repository_is_shallow(git) == 1)
        return find_in_shallow_clone(base, git, one, other);
    return git_merge_base(base, git, one, other) == 0;
}
