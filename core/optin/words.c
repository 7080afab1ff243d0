#include "core/optin/words.h"

#include "core/base/str.h"
#include "core/base/text.h"

#include <ctype.h>

static const struct {
    unsigned roles;
    const char *words;
} vocabulary[] = {
    {WORD_MICROCKS, "microcks"},
    {WORD_FILLER,
     "the a an any our my its this it all of on in up at as s also too both only just still really "
     "now yet anymore longer more here again ever even do does did let me us layer layers 2 two test tests "
     "testing check checks verification validation container testcontainers support integration "
     "option opt optin flag setting based default there additional extra second : le la les l un une "
     "de d du des en au aux ce cette notre aussi seulement uniquement surtout tout toujours couche "
     "conteneur ne n y se"},
    {WORD_BE,
     "is are be been being was must should shall will would stay stays remain remains est sont etre doit "
     "soit sera reste rester faut"},
    {WORD_WITH, "with via using through plus including alongside against by avec par via utilisant incluant"},
    {WORD_USE,
     "use uses enable enabling activate add adding include involve want wants need needs require "
     "requires like prefer keep keeping run running wire set setup configure install turn switch generate "
     "write create scaffold build make verify validate bring put go rely bother optin utilise utiliser "
     "utilisez utilisons active activer activez activons ajoute ajouter ajoutez ajoutons inclus inclure "
     "incluez veux veut voulons voudrais souhaite souhaitons aimerais besoin garde garder gardez mets "
     "mettre mettez branche brancher branchez genere generer generez ecris ecrire ecrivez cree creer creez "
     "fais faire faites lance lancer lancez verifie verifier verifiez teste tester testez integre "
     "integrer integrez prefere configurer installe installer faut"},
    {WORD_WITHOUT,
     "without no disable disabling deactivate skip skipping remove removing drop avoid avoiding "
     "exclude excluding omit forget stop ignore except minus delete ditch off out sans aucun aucune "
     "sauf hors desactive desactiver desactivez retire retirer retirez supprime supprimer supprimez "
     "enleve enlever enlevez evite eviter evitez exclus exclure excluez oublie oublier oubliez ignorer "
     "ignorez arrete arreter arretez inutile coupe couper coupez"},
    {WORD_NOT, "not never cannot dont nor neither pas jamais ni"},
    {WORD_ON,
     "true yes on enabled activated required needed wanted included used mandatory necessary please ok "
     "vrai oui active activee actif requis requise necessaire obligatoire utilise inclus souhaite svp stp"},
    {WORD_OFF,
     "false no off out disabled deactivated excluded skipped removed avoided omitted dropped forbidden "
     "banned unnecessary unneeded unwanted free faux non desactive desactivee inactif exclu interdit "
     "inutile"},
    {WORD_HEDGE,
     "maybe could may perhaps possibly probably might optionally optional either whether unsure undecided "
     "consider considering wonder wondering think thinking later someday depends depending compare "
     "about familiar experience trouble problem problems eventuellement probablement optionnel "
     "facultatif hesite hesitons pourrait pourrions envisage envisager probleme problemes"},
    {WORD_IF, "if unless si"},
    {WORD_MOCK,
     "mock mocks mocking mocked stub stubs stubbing stubbed fake fakes faking simulate simulates "
     "simulating simulated emulate virtualize virtualise downstream downstreams mocke mocker mockez "
     "simule simuler simulez simulation bouchon bouchons bouchonne bouchonner bouchonnez bouchonnage"},
    {WORD_CONTRACT | WORD_FILLER, "contract contracts contrat contrats conformance conformite provider"},
    {WORD_DEPENDENCY, "dependency dependencies dependance dependances"},
    {WORD_AND, "and et ,"},
    {WORD_OR, "or ou"},
    {WORD_BUT,
     "but then because since so however although though while whereas mais puis car parce donc ensuite ( )"},
    {WORD_STOP, ". ! ? ;"},
    {WORD_SUBJECT | WORD_FILLER,
     "i we you please do also just only let je j nous on tu vous il ne n surtout merci"},
    {WORD_FOR | WORD_FILLER, "for to pour"},
    {WORD_REPLACE, "replace replacing swap remplace remplacer remplacez"},
    {WORD_RELATIVE, "that which qui"},
};

/* Phrases that mean what one word does. */
static const char *const phrases[][2] = {
    {"n ' t ", " not "},
    {" opt in ", " use "},
    {" opt into ", " use "},
    {" check out ", " consider "},
    {" try out ", " use "},
    {" microcks , please . ", " microcks please . "},
    {" if you do not mind ", " please "},
    {" could you ", " can you "},
    {" yes to ", " with "},
    {" let microcks ", " use microcks to "},
    {" + ", " plus "},
    {" w / o ", " without "},
    {" w / ", " with "},
    {" instead of ", " without "},
    {" rather than ", " without "},
    {" in place of ", " without "},
    {" get rid of ", " without "},
    {" away from ", " without "},
    {" anything but ", " without "},
    {" everything but ", " without "},
    {" not only ", " "},
    {" not just ", " "},
    {" not sure ", " unsure "},
    {" not know ", " unsure "},
    {" not mind ", " unsure "},
    {" not care ", " unsure "},
    {" even if ", " although "},
    {" if you please ", " please "},
    {" as well as ", " and "},
    {" stand in for ", " mock "},
    {" au lieu ", " sans "},
    {" a la place ", " sans "},
    {" plutot que ", " sans "},
    {" pas la peine ", " pas "},
    {" pas question ", " pas "},
    {" hors de question ", " pas "},
    {" passe de ", " sans "},
    {" passer de ", " sans "},
    {" plus de microcks ", " pas de microcks "},
    {" plus besoin ", " pas besoin "},
    {" non plus ", " "},
    {" en plus ", " aussi "},
    {" a l ' aide ", " avec "},
    {" grace a ", " avec "},
    {" peut etre ", " maybe "},
    {" pourquoi pas ", " maybe "},
    {" pas sur ", " unsure "},
    {" sais pas ", " unsure "},
    {" plus tard ", " later "},
    {" a voir ", " maybe "},
    {" meme si ", " mais "},
    {" s ' il te plait ", " please "},
    {" s ' il vous plait ", " please "},
    {" ' ", " "},
    {" / ", " or "},
};

/* The next character as lower-case ASCII, or a space; moves past it. */
static char fold(const char **text)
{
    static const char latin[] = "aaaaaaaceeeeiiiidnooooo ouuuuyty"; /* U+00C0 on, and U+00E0 on */
    const unsigned char *at = (const unsigned char *)(*text)++;
    if (*at < 0x80)
        return (char)tolower(*at);
    if (*at == 0xC3 && (at[1] & 0xC0) == 0x80) {
        (*text)++;
        return latin[at[1] & 0x1F];
    }
    if (text_starts((const char *)at, "\xE2\x80\x99")) {
        *text += 2;
        return '\'';
    }
    return ' ';
}

/* Lower-case words and marks, with one space round each. */
static const char *spaced(Pool *pool, const char *text)
{
    Str out = {0};
    str_add_char(&out, ' ');
    while (*text) {
        const bool combining_accent = (unsigned char)*text == 0xCC && text[1];
        if (combining_accent) {
            text += 2;
            continue;
        }
        char c = fold(&text);
        if (isalnum((unsigned char)c)) {
            str_add_char(&out, c);
            continue;
        }
        if (out.data[out.length - 1] != ' ')
            str_add_char(&out, ' ');
        if (c == '.' && isalnum((unsigned char)*text))
            continue; /* inside a name */
        /* A line break starts a clause only where a list item or a sentence could start. */
        if (c == '\n' && !islower((unsigned char)*text) && !text_starts(text, "Microcks"))
            c = ';';
        if (strchr(".!?;,:=()'/+", c))
            str_format(&out, "%c ", c == '=' ? ':' : c);
    }
    str_add(&out, out.data[out.length - 1] == ' ' ? ". " : " . ");
    return str_finish(&out, pool);
}

Words words_of(Pool *pool, const char *text)
{
    text = spaced(pool, text_replace(pool, text, "--microcks", "with microcks"));
    for (size_t i = 0; i < COUNT_OF(phrases); i++)
        if (text_has(text, phrases[i][0]))
            text = text_replace(pool, text, phrases[i][0], phrases[i][1]);
    const Strings pieces = text_split(pool, text, ' ');
    Words words = {0};
    bool after_ne = false;
    VEC_EACH (piece, pieces) {
        Word word = {.text = *piece};
        for (size_t i = 0; i < COUNT_OF(vocabulary); i++)
            word.roles |= text_among(*piece, vocabulary[i].words) ? vocabulary[i].roles : 0;
        if (after_ne && text_is(*piece, "plus"))
            word.roles = WORD_NOT; /* "n'utilise plus" */
        after_ne =
            text_among(*piece, "ne n") || (after_ne && !(word.roles & (WORD_NOT | WORD_STOP | WORD_AND)));
        vec_push(pool, &words, word);
    }
    return words;
}
