// file: A/Code.cs
namespace Top.Web
{
    using Short = Data.Items;
    class Here { Short.Version a; }
}

namespace Top.Data.Items { class Version; }
