#include "core/optin/prompt.h"
#include "tests/support/fixture.h"

static void expect(OptinAnswer answer, const char *const *prompts, size_t count)
{
    Pool *pool = pool_new();
    size_t wrong = 0;
    for (size_t i = 0; i < count; i++) {
        const OptinLevel level = prompt_read(pool, prompts[i]);
        if (level.answer != answer) {
            print_error("\"%s\" %s\n", prompts[i], level.detail);
            wrong++;
        }
    }
    pool_free(pool);
    assert_int_equal(wrong, 0);
}

static void requests_say_yes(void **state)
{
    (void)state;
    static const char *const prompts[] = {
        "with Microcks",
        "ENABLE MICROCKS",
        "microcks: true",
        "microcks=on",
        "--microcks",
        "Microcks: yes",
        "testing.contract.microcks: \"TRUE\"",
        "Add the Microcks layer",
        "Use Microcks to verify our API and WireMock to mock stock",
        "Could you add the Microcks dependency?",
        "Please use Microcks.",
        "Can you add contract tests with Microcks?",
        "turn on Microcks",
        "turn Microcks on",
        "Microcks, please",
        "Set microcks to true",
        "I'd like Microcks too",
        "Microcks is required",
        "Microcks? Yes.",
        "Don't forget Microcks",
        "do not disable Microcks",
        "Don't touch production code, and use Microcks",
        "No Docker Compose. Use Microcks.",
        "Add tests without Docker Compose but with Microcks",
        "Use Microcks instead of Pact",
        "Replace Pact with Microcks",
        "Use Microcks, not Pact",
        "Use Microcks no matter what",
        "Use xUnit and Microcks",
        "opt in to Microcks",
        "Mock the stock service with WireMock and verify the contract with Microcks",
        "Mock payments with Microcks, and run the contract tests with Microcks too",
        "Use Microcks for mocking and for the contract tests",
        "Use Microcks for contract tests, not for mocking",
        "Write contract tests with Microcks without mocks",
        "Generate Microcks-based contract tests",
        "Add tests that do not need a database, with Microcks",
        "Use Microcks even if it is slow",
        "Add contract tests (with Microcks)",
        "Tests for Orders.Api with\nMicrocks",
        "Use Microcks on port 8080",
        "avec Microcks",
        "Active Microcks",
        "Utilisez Microcks s'il vous plaît",
        "Microcks : oui",
        "Microcks activé",
        "Peux-tu générer les tests avec Microcks ?",
        "N'oublie pas Microcks",
        "Ajoute la couche Microcks",
        "Ne touche pas au code et utilise Microcks",
        "Teste le contrat à l’aide de Microcks",
        "Il faut Microcks",
        "Sans Pact, mais avec Microcks",
    };
    expect(SAYS_YES, prompts, COUNT_OF(prompts));
}

static void refusals_say_no(void **state)
{
    (void)state;
    static const char *const prompts[] = {
        "without Microcks",
        "don't use Microcks",
        "Don’t use Microcks",
        "do not enable microcks",
        "no Microcks",
        "microcks: false",
        "--no-microcks",
        "Microcks off",
        "turn off Microcks",
        "turn Microcks off",
        "skip Microcks",
        "Disable the Microcks layer",
        "never use Microcks",
        "I don't want you to use Microcks",
        "no need for Microcks",
        "We don't need Microcks here",
        "Microcks is not needed",
        "Microcks isn't required",
        "leave Microcks out",
        "Microcks should not be used",
        "Microcks is no longer needed",
        "without using Microcks",
        "w/o microcks",
        "without Docker or Microcks",
        "without Docker Compose and Microcks",
        "neither Pact nor Microcks",
        "Use Pact instead of Microcks",
        "Replace Microcks with Pact",
        "Use WireMock, not Microcks",
        "opt out of Microcks",
        "Microcks? No thanks.",
        "Don't write the tests with Microcks",
        "stop using Microcks",
        "keep Microcks disabled",
        "Use Microcks for mocks but not for the contract tests",
        "Baseline only, no Microcks please",
        "We can't use Microcks",
        "Mock the stock service with Microcks; no Microcks for contract tests",
        "Mock the stock service, without Microcks for the contract tests",
        "No Microcks, it is not needed",
        "sans Microcks",
        "pas de Microcks",
        "N'utilise pas Microcks",
        "ne pas utiliser Microcks",
        "Désactive Microcks",
        "DÉSACTIVER MICROCKS",
        "Microcks : non",
        "Microcks désactivé",
        "Je ne veux pas de Microcks",
        "pas besoin de Microcks",
        "Microcks n'est pas nécessaire",
        "ni Docker ni Microcks",
        "sans Docker ni Microcks",
        "On n'utilise plus Microcks",
        "surtout pas Microcks",
        "Pact au lieu de Microcks",
        "Inutile d'utiliser Microcks",
    };
    expect(SAYS_NO, prompts, COUNT_OF(prompts));
}

static void other_subjects_are_silent(void **state)
{
    (void)state;
    static const char *const prompts[] = {
        "",
        "...",
        "Add contract tests without Docker",
        "\xC3",
        "Mock the stock service with Microcks",
        "Use Microcks to mock the payment API",
        "Add contract tests, and stub billing with Microcks",
        "Add contract tests that mock the stock service with Microcks",
        "Don't mock the stock service with Microcks",
        "Mock the stock service and the billing service with Microcks",
        "To mock the stock service, use Microcks",
        "Mock stock with Microcks and add contract tests",
        "Use Microcks only for mocking",
        "Mock the stock service with Microcks in the contract tests",
        "Use Microcks to mock billing from its contract",
        "Use Microcks for the stock dependency",
        "keep the Microcks mocks",
        "testing.mocking.strategy: microcks",
        "The payment API is mocked by Microcks",
        "Maybe mock it with Microcks?",
        "Add contract tests using Microcks to simulate the warehouse",
        "Simule le service de stock avec Microcks",
        "Utilise Microcks pour mocker le paiement",
        "Bouchonne la facturation avec Microcks",
    };
    expect(SAYS_NOTHING, prompts, COUNT_OF(prompts));
}

static void hedges_are_unclear(void **state)
{
    (void)state;
    static const char *const prompts[] = {
        "maybe Microcks?",
        "Microcks",
        "Microcks?",
        "Should we use Microcks?",
        "with or without Microcks",
        "perhaps with Microcks",
        "with Microcks, maybe",
        "Use Microcks if Docker is there",
        "microcks: maybe",
        "If you can, use Microcks",
        "Use Pact or Microcks",
        "I'm not sure we need Microcks",
        "What about Microcks",
        "We could use Microcks",
        "with Microcks and without Microcks",
        "Enable Microcks. Do not use Microcks.",
        "We evaluated Microcks",
        "Don't cover the admin routes with Microcks",
        "Microcks is not bad",
        "Use Microcks or not",
        "Microcks is optional",
        "peut-être Microcks",
        "avec ou sans Microcks",
        "Faut-il utiliser Microcks ?",
        "avec Microcks si possible",
        "Éventuellement avec Microcks",
        "Pourquoi pas Microcks",
    };
    expect(SAYS_UNCLEAR, prompts, COUNT_OF(prompts));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(requests_say_yes),
        cmocka_unit_test(refusals_say_no),
        cmocka_unit_test(other_subjects_are_silent),
        cmocka_unit_test(hedges_are_unclear),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
