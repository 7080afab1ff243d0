using System.ComponentModel.DataAnnotations;
using Newtonsoft.Json;

namespace ClaimsDesk.Models
{
    public class CreateBrokerModel
    {
        [Required]
        [StringLength(100, MinimumLength = 3)]
        public string Name { get; set; } = "";
    }

    public class CreateClaimModel
    {
        [Required]
        [RegularExpression(@"^CL-\d{6}$")]
        [JsonProperty("ref")]
        public string Reference { get; set; } = "";

        [Range(1, 250000)]
        public decimal ClaimedAmount { get; set; }

        [StringLength(2000)]
        public string? Notes { get; set; }
    }
}
