#include "tui/input.h"

#include "core/base/text.h"
#include "core/base/utf8.h"

enum { WHEEL_LINES = 3 };

static size_t character_before(const char *text, size_t at)
{
    while (at > 0 && utf8_continues(text[--at]))
        ;
    return at;
}

static size_t character_after(const char *text, size_t at)
{
    while (text[at] && utf8_continues(text[++at]))
        ;
    return at;
}

static size_t word_before(const char *text, size_t at)
{
    while (at > 0 && text[at - 1] == ' ')
        at--;
    while (at > 0 && text[at - 1] != ' ')
        at--;
    return at;
}

static void splice(Pool *pool, Question *question, size_t from, size_t to, const char *inserted)
{
    keep_text(&question->text,
              pool_format(pool, "%.*s%s%s", (int)from, question->text, inserted, question->text + to));
    question->caret = from + strlen(inserted);
}

/* The keys of a shell's line. */
static void edit_answer(Pool *pool, Question *question, const Input *input)
{
    const char *key = input->key, *text = question->text;
    const size_t caret = question->caret;
    if (input->printable || text_is(key, "space"))
        splice(pool, question, caret, caret, input->printable ? key : " ");
    else if (text_is(key, "backspace"))
        splice(pool, question, character_before(text, caret), caret, "");
    else if (text_is(key, "delete"))
        splice(pool, question, caret, character_after(text, caret), "");
    else if (text_is(key, "ctrl-w"))
        splice(pool, question, word_before(text, caret), caret, "");
    else if (text_is(key, "ctrl-u"))
        splice(pool, question, 0, caret, "");
    else if (text_is(key, "left"))
        question->caret = character_before(text, caret);
    else if (text_is(key, "right"))
        question->caret = character_after(text, caret);
    else if (text_among(key, "home ctrl-a"))
        question->caret = 0;
    else if (text_among(key, "end ctrl-e"))
        question->caret = strlen(text);
}

static void answer(Pool *pool, Session *session, const Input *input)
{
    Question *question = &session->question;
    const bool accepted = text_is(input->key, "enter"), cancelled = text_is(input->key, "esc");
    if (accepted || cancelled)
        question->label = NULL;
    else
        edit_answer(pool, question, input);
    if (question->live ? !accepted : accepted)
        question->answer(session, pool_strdup(pool, cancelled ? question->first_text : question->text));
}

/* Runs what is offered for the key, or for the action where there is no key. */
static void act(Pool *pool, Session *session, const Scene *scene, const char *key, Action wanted)
{
    const Offers offers = scene_offers(pool, session, scene);
    VEC_EACH (offer, offers)
        if (key ? strings_have(&session->keymap->keys[(*offer)->action], key) : (*offer)->action == wanted) {
            (*offer)->run(session);
            return;
        }
    for (Action action = ACTION_UP; action <= ACTION_PANE; action++)
        if (key ? strings_have(&session->keymap->keys[action], key) : action == wanted) {
            scene_move(scene, action);
            return;
        }
}

static void click(Pool *pool, Session *session, const DrawnFrame *frame, const Scene *scene,
                  const Input *input)
{
    VEC_EACH (hotspot, frame->hotspots)
        if (rect_has(hotspot->area, input->x, input->y)) {
            act(pool, session, scene, NULL, hotspot->action);
            return;
        }
    const Rect rows = rect_inside(scene->list);
    const int index = scene->cursor->top + input->y - rows.y;
    if (rect_has(rows, input->x, input->y) && index < (int)scene->listing.rows.count) {
        if (index == scene->cursor->index && !scene->cursor->in_detail) {
            act(pool, session, scene, NULL, ACTION_OPEN);
        } else {
            scene->cursor->in_detail = false;
            scene_select(scene, index, 1);
        }
    }
}

static void roll(const Scene *scene, const Input *input)
{
    const int direction = input->kind == INPUT_WHEEL_UP ? -1 : 1;
    if (rect_has(scene->list, input->x, input->y))
        scene_select(scene, scene->cursor->index + direction, direction);
    else
        scene_scroll_detail(scene, direction * WHEEL_LINES);
}

void input_handle(Session *session, const DrawnFrame *frame, const Input *input)
{
    Pool *pool = pool_new();
    keep_text(&session->notice, NULL);
    if (!session->question.label) {
        const Scene scene = scene_build(pool, session, session_screen(session), frame->body);
        if (input->kind == INPUT_KEY)
            act(pool, session, &scene, input->key, ACTION_NONE);
        else if (input->kind == INPUT_CLICK)
            click(pool, session, frame, &scene, input);
        else
            roll(&scene, input);
    } else if (input->kind == INPUT_KEY) {
        answer(pool, session, input);
    }
    session->row = (Row){0};
    session->wants.draw = true;
    pool_free(pool);
}
