using ClaimsDesk.Data;
using Microsoft.AspNetCore.Mvc;
using Microsoft.AspNetCore.Mvc.Filters;
using Microsoft.EntityFrameworkCore;

namespace ClaimsDesk.Security
{
    public class BrokerTokenMiddleware
    {
        private readonly RequestDelegate _next;

        public BrokerTokenMiddleware(RequestDelegate next)
        {
            _next = next;
        }

        public async Task Invoke(HttpContext context, ClaimsContext db)
        {
            var token = context.Request.Headers["X-Broker-Token"].FirstOrDefault();
            if (!string.IsNullOrEmpty(token))
            {
                context.Items["Broker"] = await db.Brokers.SingleOrDefaultAsync(b => b.Token == token);
            }

            await _next(context);
        }
    }

    [AttributeUsage(AttributeTargets.Class | AttributeTargets.Method)]
    public class BrokerOnlyAttribute : Attribute, IAuthorizationFilter
    {
        public void OnAuthorization(AuthorizationFilterContext context)
        {
            if (context.HttpContext.Items["Broker"] is not Broker)
            {
                context.Result = new JsonResult(new { message = "Unauthorized" }) { StatusCode = StatusCodes.Status401Unauthorized };
            }
        }
    }
}
