using Microsoft.AspNetCore.Mvc;
using Microsoft.AspNetCore.Mvc.Filters;
using Microsoft.Extensions.Options;

namespace ClaimsDesk.Security
{
    public class SecuritySettings
    {
        public string BackOfficeApiKey { get; set; } = "";
    }

    [AttributeUsage(AttributeTargets.Class | AttributeTargets.Method)]
    public class BackOfficeKeyAttribute : Attribute, IAuthorizationFilter
    {
        private const string HeaderName = "X-Api-Key";

        public void OnAuthorization(AuthorizationFilterContext context)
        {
            var settings = context.HttpContext.RequestServices.GetRequiredService<IOptions<SecuritySettings>>().Value;
            if (!context.HttpContext.Request.Headers.TryGetValue(HeaderName, out var key) || key != settings.BackOfficeApiKey)
            {
                context.Result = new UnauthorizedObjectResult(new { message = "A valid API key is required." });
            }
        }
    }
}
